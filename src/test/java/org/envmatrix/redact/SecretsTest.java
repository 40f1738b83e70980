package org.envmatrix.redact;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  private static Secrets of(String value) {
    return new Secrets(Map.of("KEY", value));
  }

  private static String letters(int count, long seed) {
    return new Random(seed)
        .ints(count, 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ghp_Zq81xT04mmK7 | expected:<ghp_[none]> but was:<ghp_[Zq81xT04mmK7]> | expected:<ghp_[none]> but was:<[hidden]>
          Bearer 7fj20dkq9x | bad token 7fj20dkq9x! | bad token [hidden]!
          abcdefghijklmnop | [1] abcdefghijk... | [1] [hidden]...
          abcdefghijklmnop | XdefghijkX, XdefghijX | X[hidden]X, XdefghijX
          com.acme.Plugin | no com/acme/Plugin | no [hidden]
          пароль-от-базы | это оль-от-баз! | это [hidden]!
          秘密の鍵 | 値は秘密の鍵です | 値は[hidden]です
          🔑abcdefgh🔑 | <abcdefgh🔒> | <[hidden]>
          newsecret | C:\\newsecret | C:\\[hidden]
          4711 | 4711, 14711, 4711a | [hidden], 14711, [hidden]a
          4711 | first\\n4711 | first\\n[hidden]
          hunter2 | -phunter2 | -p[hidden]
          user s3cr and more | s3cr and others | [hidden] others
          user s3cr and more | (s3cr), and | ([hidden]), and
          -Da=true -Dpin=4711 | pin 4711 is true | pin [hidden] is true
          db://ann:pw12@host/ | wrong: pw12 | wrong: [hidden]
          /opt/acme.so | called acme.so | called [hidden]
          771 | KEY=771, 771, KEY=7710, MONKEY=771 | KEY=[hidden], 771, KEY=7710, MONKEY=771
          true | "KEY": "true" is true | "KEY": "[hidden]" is true
          """)
  void aPieceGoesAndTheRestStays(String value, String text, String shown) {
    assertThat(of(value).hide(text)).isEqualTo(shown);
  }

  @Test
  void everyLongPieceGoesWhole() {
    String value = letters(60, 1);
    Secrets secrets = of(value);
    for (int start = 0; start < value.length(); start++) {
      for (int end = start + 8; end <= value.length(); end++) {
        assertThat(secrets.hide("<" + value.substring(start, end) + ">")).isEqualTo("<[hidden]>");
      }
    }
  }

  @Test
  void allWhiteSpaceCountsAlike() {
    Secrets secrets = of("ab\tcd\r\nef gh\n");
    assertThat(secrets.hide("<ab cd \\nef gh>")).isEqualTo("<[hidden]>");
    assertThat(secrets.hide("<ab\tcd\r\nef\\ngh>")).isEqualTo("<[hidden]>");
    assertThat(of("abc\\ndef\\ngh").hide("<abc\ndef\ngh>")).isEqualTo("<[hidden]>");
  }

  @Test
  void linesAndIndentsAroundAPieceStay() {
    Secrets secrets = of("a:\n          token-of-mine z");
    assertThat(secrets.hide("x\ntoken-of-mine\ny")).isEqualTo("x\n[hidden]\ny");
    assertThat(secrets.hide("x          y")).isEqualTo("x          y");
  }

  @Test
  void overlappingPiecesOfTwoValuesBecomeOne() {
    var secrets = new Secrets(Map.of("A", "0123456789", "B", "6789abcdef"));
    assertThat(secrets.hide("<0123456789abcdef>")).isEqualTo("<[hidden]>");
  }

  @ParameterizedTest
  @CsvSource({
    "acme, [hidden]",
    "jcuda.acme, [hidden]",
    "acm, acm",
    "Other, Other",
    "my.acme.Thing2, my[hidden]2"
  })
  void aNameThatAValueContainsGoesWhole(String name, String shown) {
    assertThat(of("jcuda/acme/Thing").hideName(name)).isEqualTo(shown);
  }

  @Test
  void withNoValuesTheTextIsNotEvenCopied() {
    String text = "KEY= is as it was";
    assertThat(new Secrets(Map.of()).hide(text)).isSameAs(text);
    assertThat(of(" ").hide(text)).isSameAs(text);
  }

  @Test
  @Timeout(30)
  void aLargeValueAndALargeLogTakeNoLongTime() {
    String value = letters(100_000, 1);
    String noise = "\\n" + letters(100_000, 2).replaceAll("(.{7})", "$1-") + "-";

    assertThat(of(value).hide((value + noise).repeat(50)))
        .isEqualTo(("[hidden]" + noise).repeat(50));
    assertThat(of("a".repeat(100_000)).hide("a".repeat(10_000_000))).isEqualTo("[hidden]");
    assertThat(of("ab ".repeat(33_000)).hide("ab ".repeat(3_000_000))).isEqualTo("[hidden] ");
  }

  @Test
  void aValueThatJUnitSplitsWithBracketsOrANumberInAWordGoes() {
    var secrets = new Secrets(Map.of("TOKEN", "Zq7xK9mPw2Lr5Tv8", "PIN", "73915"));

    assertThat(secrets.hide("but was:<Zq7xK9m[Pw]2Lr5Tv8> pin73915x 1739150"))
        .isEqualTo("but was:<[hidden]> pin[hidden]x 1739150");
  }
}
