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
    JCudaDriver.cuInit(0);
  }
}
