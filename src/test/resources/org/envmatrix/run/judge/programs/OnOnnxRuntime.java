import ai.onnxruntime.*;
import java.io.ByteArrayOutputStream;
import java.util.Map;

/** Takes the number of a GPU, the model's one operator and its IR version. Falls back on the CPU. */
public class OnOnnxRuntime {
  /** A field of a protocol buffer: a number, a text, or the fields of a message. */
  static byte[] field(int number, Object... parts) {
    if (parts[0] instanceof Integer value) {
      return new byte[] {(byte) (number << 3), value.byteValue()};
    }
    var content = new ByteArrayOutputStream();
    for (Object part : parts) {
      content.writeBytes(part instanceof String text ? text.getBytes() : (byte[]) part);
    }
    return join(new byte[] {(byte) (number << 3 | 2), (byte) content.size()}, content.toByteArray());
  }

  static byte[] join(byte[]... parts) {
    var all = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      all.writeBytes(part);
    }
    return all.toByteArray();
  }

  static byte[] floats(int number, String name) {
    return field(number, field(1, name), field(2, field(1, field(1, 1))));
  }

  public static void main(String[] args) throws OrtException {
    byte[] node = field(1, field(1, "x"), field(2, "y"), field(4, args[1]));
    byte[] graph = field(7, node, field(2, "g"), floats(11, "x"), floats(12, "y"));
    byte[] model = join(field(1, Integer.valueOf(args[2])), graph, field(8, field(2, 13)));
    OrtEnvironment environment = OrtEnvironment.getEnvironment();
    OrtSession session;
    try {
      var options = new OrtSession.SessionOptions();
      options.addCUDA(Integer.parseInt(args[0]));
      session = environment.createSession(model, options);
    } catch (OrtException e) {
      session = environment.createSession(model);
    }
    session.run(Map.of("x", OnnxTensor.createTensor(environment, new float[] {-1, 2})));
    session.close();
  }
}
