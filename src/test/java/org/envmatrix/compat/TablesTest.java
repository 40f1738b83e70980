package org.envmatrix.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.Release;
import org.envmatrix.cuda.CudaRelease;
import org.envmatrix.matrix.Cell;
import org.envmatrix.tables.RanRows;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Fact;
import org.junit.jupiter.api.Test;

/** The tables against what was really run. */
class TablesTest {
  @Test
  void whatIsSaidToHaveRunIsWhatThePublishedResultsShow() throws IOException {
    assertThat(RanRows.FILE).as("Run tools/update-tables ran").hasContent(RanRows.text());
  }

  @Test
  void theModelAgreesWithEveryPublishedRunOfTheCoreLibraries() throws IOException {
    for (CellResult result : RanRows.published()) {
      Cell cell = result.axes();
      Environment env =
          AdviceTest.of(
              "binding=%s version=%s cuda=%s"
                  .formatted(cell.binding(), cell.version(), cell.cuda()));
      assertThat(CudaRelease.of(cell.cuda())).as(cell.id()).isPresent();
      if (!Set.of("vector-add", "link").contains(cell.workload())
          || !result.verdict().status().tested()) {
        continue;
      }
      Advice advice = Advice.of(cell.cudnn().map(v -> env.with(Fact.CUDNN, v)).orElse(env));
      if (result.verdict().status().works()) {
        assertThat(advice.works()).as(cell.id()).isNotEmpty();
      } else if (result.verdict().cause() == Cause.LIBRARY_VERSION_MISMATCH) {
        assertThat(advice.works()).as(cell.id()).allMatch(works -> works.caveat() != null);
      }
    }
  }

  @Test
  void everyShippedBindingHasAMeasuredTableWithItsTitle() {
    for (Binding binding : Bindings.shipped().all()) {
      BindingTable table = BindingTable.of(binding.name()).orElseThrow();
      assertThat(BindingTable.title(binding.name())).isEqualTo(binding.title());
      for (String os : List.of("linux", "windows")) {
        assertThat(table.meantBy(binding.versions().example(), os, Release.CORE).get(0).libraries())
            .isNotEmpty();
      }
    }
  }

  @Test
  void everyCudaThatABindingWasBuiltForIsKnown() {
    for (BindingTable table : BindingTable.all()) {
      assertThat(table.releases("linux", Release.CORE))
          .allMatch(release -> CudaRelease.of(release.toolkits().builtFor()).isPresent());
    }
  }

  @Test
  void theNewestCudaHasBeenComparedWithTheReleasesOfItsSeries() {
    String newest = CudaRelease.newest().name();
    for (BindingTable table : BindingTable.all()) {
      assertThat(table.releases("linux", Release.CORE))
          .as("Run tools/update-tables releases")
          .filteredOn(r -> !r.toolkits().own())
          .filteredOn(r -> CudaRelease.nameAlike("cudart", r.toolkits().builtFor(), newest))
          .allMatch(r -> r.toolkits().named().contains(newest));
    }
  }
}
