package com.example;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;

/** Runs a model of one operator on the GPU, and checks its answer. */
public final class Negate {
  private static final String MODEL =
      "08083a3d0a0e0a02696e12036f757422034e656712066e65676174655a100a02696e120a0a080801"
          + "12040a02080262110a036f7574120a0a08080112040a0208024202100d";

  private Negate() {}

  public static void main(String[] args) throws OrtException {
    OrtEnvironment runtime = OrtEnvironment.getEnvironment();
    var options = new OrtSession.SessionOptions();
    options.addCUDA();
    try (OrtSession session = runtime.createSession(HexFormat.of().parseHex(MODEL), options);
        OnnxTensor in = OnnxTensor.createTensor(runtime, new float[] {1, -2});
        OrtSession.Result out = session.run(Map.of("in", in))) {
      if (!Arrays.equals((float[]) out.get(0).getValue(), new float[] {-1, 2})) {
        throw new AssertionError("The model's answer is wrong.");
      }
    }
  }
}
