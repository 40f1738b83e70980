import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.*;

class KernelsTest {
  @BeforeAll
  static void open() {
    OnJCuda.context();
  }

  @Test
  void launchesTwo() {
    OnJCuda.good();
    OnJCuda.good();
  }

  @Test
  void launchesNone() {
    assertThrows(RuntimeException.class, () -> OnJCuda.load("no PTX"));
  }
}
