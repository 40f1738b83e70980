package org.envmatrix.engine.docker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.dockerjava.api.async.ResultCallback;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOPredicate;

/**
 * A reply that docker-java hands over item by item. Its own callbacks cannot say that a request
 * failed before it began, nor that a wait ran out without closing the stream.
 */
final class StreamedReply<T> implements ResultCallback<T> {
  final CompletableFuture<Closeable> begun = new CompletableFuture<>();

  /** The {@link System#nanoTime} of the end. */
  final CompletableFuture<Long> ended = new CompletableFuture<>();

  private final IOPredicate<T> reader;

  /** The reader takes each item, and says whether it wants more. What it throws ends the reply. */
  StreamedReply(IOPredicate<T> reader) {
    this.reader = reader;
  }

  @Override
  public void onStart(Closeable stream) {
    begun.complete(stream);
  }

  @Override
  public void onNext(T item) {
    try {
      if (!reader.test(item)) {
        onComplete();
      }
    } catch (IOException e) {
      onError(e);
    }
  }

  @Override
  public void onError(Throwable failure) {
    begun.completeExceptionally(failure);
    ended.completeExceptionally(failure);
  }

  @Override
  public void onComplete() {
    ended.complete(System.nanoTime());
  }

  /** A failure is an end too. */
  boolean endsWithin(long millis) throws InterruptedException {
    try {
      ended.get(millis, MILLISECONDS);
      return true;
    } catch (ExecutionException e) {
      return true;
    } catch (TimeoutException e) {
      return false;
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // If it never began, there is nothing to close.
  public void close() {
    begun.thenAccept(IOUtils::closeQuietly);
  }
}
