package org.envmatrix.packages.maven;

import java.io.File;
import java.util.function.LongConsumer;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.eclipse.aether.transfer.TransferEvent;
import org.envmatrix.ByteSize;
import org.envmatrix.RemediableException;

/** Tells the size of a large jar before its first byte, and refuses one that would not fit. */
final class LargeDownloads extends AbstractTransferListener {
  private final LongConsumer downloading;

  LargeDownloads(LongConsumer downloading) {
    this.downloading = downloading;
  }

  @Override
  public void transferStarted(TransferEvent event) throws TransferCancelledException {
    long size = event.getResource().getContentLength();
    if (size >= MavenRepository.LARGE_JAR) {
      File repository = event.getSession().getLocalRepository().getBasedir();
      if (repository.exists() && repository.getUsableSpace() < size) {
        String trouble = "No space left on device for " + ByteSize.of(size) + " in " + repository;
        throw new TransferCancelledException(trouble, RemediableException.diskFull(trouble));
      }
      downloading.accept(size);
    }
  }
}
