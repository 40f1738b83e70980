import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The tests lie in a static class, which JUnit does not find through the one around it. */
class TearDownTest {
  static class Inside {
    @AfterEach
    void reset() {
      jcuda.runtime.JCuda.cudaDeviceReset();
    }

    @Test
    void gpu() {
      jcuda.driver.JCudaDriver.cuInit(0);
    }

    @Test
    void cpu() {
      assertEquals(3, 1 + 1);
    }
  }
}
