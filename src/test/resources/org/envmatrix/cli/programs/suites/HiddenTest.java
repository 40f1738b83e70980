import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The stub has refused a call before either of these runs. */
class HiddenTest {
  private static boolean found;

  @BeforeAll
  static void look() {
    JCudaDriver.setExceptionsEnabled(false);
    found = JCudaDriver.cuInit(0) == 0;
  }

  @Test
  void readsTheSetUpsAnswer() {
    assertTrue(found);
  }

  @Test
  void wrongSum() {
    assertEquals(3, 1 + 1);
  }
}
