import jcuda.driver.JCudaDriver;

public class Query {
  public static void main(String[] args) {
    JCudaDriver.cuInit(0);
  }
}
