import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class SumTest {
  @Test
  void right() {}

  @Test
  void wrong() {
    Assertions.assertEquals(1, 2);
  }
}
