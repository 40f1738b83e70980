import jcuda.driver.JCudaDriver;
import org.junit.Test;

public class StrayThreadTest {
  @Test
  public void outlivesItsWorker() throws InterruptedException {
    Thread worker =
        new Thread(
            () -> {
              throw new IllegalStateException("meant to die");
            });
    worker.start();
    worker.join();
    if (Boolean.getBoolean("waits")) {
      new java.util.concurrent.CountDownLatch(1).await();
    }
    JCudaDriver.cuInit(0);
  }
}
