import com.sun.jna.*;
import com.sun.jna.ptr.*;

/** Subscribes to CUPTI, which takes one subscriber in a process, and launches through JNA. */
public class ThroughJna {
  public interface Listener extends Callback {
    void hear(Pointer data, int domain, int id, Pointer details);
  }

  static int heard;
  static final Listener LISTENER = (data, domain, id, details) -> heard++;

  static void call(String library, String function, Object... args) {
    int answer = Function.getFunction(library, function).invokeInt(args);
    if (answer != 0) {
      throw new IllegalStateException(function + " gave " + answer);
    }
  }

  public static void main(String[] args) {
    PointerByReference subscriber = new PointerByReference();
    PointerByReference module = new PointerByReference();
    PointerByReference kernel = new PointerByReference();
    call("cuda", "cuInit", 0);
    call("cupti", "cuptiSubscribe", subscriber, LISTENER, null);
    call("cupti", "cuptiEnableDomain", 1, subscriber.getValue(), 1);
    call("cuda", "cuCtxCreate_v2", new PointerByReference(), 0, 0);
    call("cuda", "cuModuleLoadData", module, ".version 6.2\n.target sm_30\n.address_size 64\n.entry k() { ret; }");
    call("cuda", "cuModuleGetFunction", kernel, module.getValue(), "k");
    call("cuda", "cuLaunchKernel", kernel.getValue(), 1, 1, 1, 1, 1, 1, 0, null, null, null);
    call("cupti", "cuptiUnsubscribe", subscriber.getValue());
    System.exit(heard > 0 ? 0 : 1);
  }
}
