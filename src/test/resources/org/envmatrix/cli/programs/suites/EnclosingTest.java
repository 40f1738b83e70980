import org.junit.Test;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;

@RunWith(Enclosed.class)
public class EnclosingTest {
  public static class Inside {
    @Test
    public void ignoresTheAnswer() {
      jcuda.driver.JCudaDriver.cuInit(0);
    }
  }
}
