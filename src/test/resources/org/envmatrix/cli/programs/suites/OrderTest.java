import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OrderTest {
  static String[] devices() {
    return System.getProperty("order").split(",");
  }

  @ParameterizedTest
  @MethodSource("devices")
  void starts(String device) {
    assertEquals(0, device.equals("gpu") ? jcuda.driver.JCudaDriver.cuInit(0) : -1);
  }
}
