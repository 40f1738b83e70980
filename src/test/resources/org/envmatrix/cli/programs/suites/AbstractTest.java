import org.junit.Test;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Neither abstract class can run, and each of the other two runs once. */
@RunWith(Enclosed.class)
public abstract class AbstractTest {
  @RunWith(Parameterized.class)
  public abstract static class Base {
    @Parameterized.Parameter public int size;

    @Parameterized.Parameters
    public static Object[] sizes() {
      return new Object[] {1};
    }

    @Test
    public void passes() {}
  }

  public static class Derived extends Base {}

  public static class FailingTest {
    @Test
    public void fails() {
      org.junit.Assert.fail();
    }
  }
}
