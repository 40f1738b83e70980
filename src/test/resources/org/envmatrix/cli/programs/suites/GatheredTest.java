import org.junit.BeforeClass;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Suite;

/** The second class is broken with or without a GPU. */
@RunWith(Suite.class)
@Suite.SuiteClasses({GatheredTest.OnGpu.class, GatheredTest.OnCpu.class})
public class GatheredTest {
  public static class OnGpu {
    @Test
    public void gpu() {
      jcuda.driver.JCudaDriver.cuInit(0);
    }
  }

  public static class OnCpu {
    @BeforeClass
    public static void setUp() {
      throw new IllegalStateException("broken");
    }

    @Test
    public void cpu() {}
  }
}
