import static org.junit.Assert.assertEquals;

import org.junit.AfterClass;
import org.junit.Test;

/** Only the first test to use the holder calls CUDA. The others get a NoClassDefFoundError. */
public class RemembersTest {
  static class Holder {
    static final int STARTED = jcuda.driver.JCudaDriver.cuInit(0);
  }

  @AfterClass
  public static void close() {
    assertEquals(0, Holder.STARTED);
  }

  @Test
  public void one() {
    assertEquals(0, Holder.STARTED);
  }

  @Test
  public void two() {
    assertEquals(0, Holder.STARTED);
  }

  @Test
  public void three() {
    assertEquals(0, Holder.STARTED);
  }

  @Test
  public void onTheCpu() {
    assertEquals(2, 1 + 1);
  }
}
