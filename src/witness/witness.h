/*
 * The witness stands between a cell's process and CUDA. It passes every call on unchanged, reports
 * the errors that come back, and counts the kernels. docs/architecture.md says why it is not Java.
 */
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))

/* What a call means for the count. */
enum role {
  OTHER,
  GIVES_NO_CODE,
  LOOKS_UP,
  ASKS_VERSION,
  LAUNCHES,
  BEGINS_CAPTURE,
  INSTANTIATES_GRAPH,
    SWITCHES_NODE,
  LAUNCHES_GRAPH,
  DESTROYS_CONTEXT,
  RETAINS_DEVICE,
  RELEASES_DEVICE,
  RESETS_DEVICE
};

/* A function of CUDA's whose callers reach it through the witness. */
struct hook {
  void *original;
  char name[80];
  enum role role;
  /* What was last reported of it, and during which test. */
  int answer;
  unsigned test;
  unsigned reports;
};

/* The first nine arguments that are no floats, which is as far as any stream of a launch lies. */
typedef const intptr_t arguments[9];

/* calls.c */
enum role role_of(const char *function);
void say(const char *key, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* hooks.c */
void hook_libraries(void);
void *hooked(void *function, const char *name);
struct hook *hook_number(int number);
void *original(const char *name);

/* jvm.c */
void watch_jvm(void *jni);
int64_t announce_refusal(void);
void tag_exceptions(int64_t look);

/* kernels.c */
void before_call(const struct hook *hook, arguments given);
void after_success(const struct hook *hook, arguments given);
int64_t kernels_so_far(void);
