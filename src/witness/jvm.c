/*
 * Notes what was already under way in the JVM when the stub refused a call. Code that cleans up may
 * call CUDA after a failure, and before anybody can report that failure.
 */
#include "witness.h"

#include <jvmti.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

/* Each look goes through the whole heap, and a suite may have thousands of tests. */
static const double MOST_SECONDS = 10;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static JavaVM *vm;
static jvmtiEnv *tools;
static jclass assertion;
static jclass shutdown_hooks;
static jfieldID waiting_hooks;
static jlong looks;
static double spent;

void watch_jvm(void *given) {
  JNIEnv *jni = given;
  (*jni)->GetJavaVM(jni, &vm);
  assertion = (*jni)->NewGlobalRef(jni, (*jni)->FindClass(jni, "java/lang/AssertionError"));
  jclass hooks = (*jni)->FindClass(jni, "java/lang/ApplicationShutdownHooks");
  if (hooks != NULL) {
    shutdown_hooks = (*jni)->NewGlobalRef(jni, hooks);
    waiting_hooks = (*jni)->GetStaticFieldID(jni, hooks, "hooks", "Ljava/util/IdentityHashMap;");
  }
  (*jni)->ExceptionClear(jni);
}

static JNIEnv *java_thread(void) {
  void *jni;
  return (*vm)->GetEnv(vm, &jni, JNI_VERSION_1_6) == JNI_OK ? jni : NULL;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

/* Returns the number for tag_assertions. Java empties that field before it starts any hook. */
int64_t announce_refusal(void) {
  JNIEnv *jni = java_thread();
  if (jni != NULL && waiting_hooks != NULL &&
      (*jni)->GetStaticObjectField(jni, shutdown_hooks, waiting_hooks) == NULL) {
    say("exiting", "%s", "");
  }
  jlong look = __atomic_add_fetch(&looks, 1, __ATOMIC_RELAXED);
  say("refusing", "%lld", (long long)look);
  return look;
}

static jvmtiIterationControl tag(jlong type, jlong size, jlong *place, void *look) {
  *place = *(jlong *)look;
  return JVMTI_ITERATION_CONTINUE;
}

/* Gives this number to each failed assertion that exists and has none. */
void tag_assertions(int64_t look) {
  pthread_mutex_lock(&lock);
  double start = now();
  if (java_thread() != NULL && spent < MOST_SECONDS &&
      (tools != NULL || (*vm)->GetEnv(vm, (void **)&tools, JVMTI_VERSION_1_0) == JNI_OK)) {
    (*tools)->AddCapabilities(tools, &(jvmtiCapabilities){.can_tag_objects = 1});
    (*tools)->IterateOverInstancesOfClass(tools, assertion, JVMTI_HEAP_OBJECT_UNTAGGED, tag, &look);
    spent += now() - start;
  }
  pthread_mutex_unlock(&lock);
}

EXPORTED jlong Java_org_envmatrix_workload_Witness_tagOf(JNIEnv *jni, jclass type, jobject thrown) {
  jlong look = 0;
  if (tools != NULL) {
    (*tools)->GetTag(tools, thrown, &look);
  }
  return look;
}

/* The harness has no other native code. The path ends with a zero. */
EXPORTED jboolean Java_org_envmatrix_workload_Witness_chdir(JNIEnv *jni, jclass type,
                                                            jbyteArray path) {
  jbyte *bytes = (*jni)->GetByteArrayElements(jni, path, NULL);
  if (bytes == NULL) {
    return JNI_FALSE;
  }
  int status = chdir((const char *)bytes);
  (*jni)->ReleaseByteArrayElements(jni, path, bytes, JNI_ABORT);
  return status == 0;
}
