package org.envmatrix;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * A pool of threads for work that owns processes, containers or folders, and the end of such work.
 */
public final class Workers implements Executor, AutoCloseable {
  /** Waits for something to be cleared away. */
  public interface CleanUp {
    void run() throws InterruptedException;
  }

  private final ExecutorService threads;

  public Workers(int count) {
    threads = Executors.newFixedThreadPool(count);
  }

  /** Tasks start in the order in which they are given. */
  @Override
  public void execute(Runnable task) {
    threads.execute(task);
  }

  public <T> CompletableFuture<T> start(Callable<T> task) {
    var result = new CompletableFuture<T>();
    execute(
        () -> {
          try {
            result.complete(task.call());
          } catch (Exception | Error e) {
            result.completeExceptionally(e);
          }
        });
    return result;
  }

  /** Interrupts the tasks and waits for them to clear up. */
  @Override
  public void close() {
    threads.shutdownNow();
    despiteInterrupt(() -> threads.awaitTermination(30, TimeUnit.SECONDS));
  }

  /** A thread, not yet started, that does not keep the process alive. */
  public static Thread daemon(Runnable work) {
    var thread = new Thread(work, "envmatrix-daemon");
    thread.setDaemon(true);
    return thread;
  }

  /** Runs it on such a thread of its own. */
  public static <T> Future<T> inBackground(Callable<T> work) {
    var task = new FutureTask<>(work);
    daemon(task).start();
    return task;
  }

  /** Runs it even if this thread has been interrupted, which the thread then is again. */
  public static void despiteInterrupt(CleanUp cleanUp) {
    boolean interrupted = Thread.interrupted();
    try {
      cleanUp.run();
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
