package dev.mercer.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.SparkListenerUnpersistRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The application of {@link ClusterIT}: one fit in peace, and one that loses an executor in the middle of its solve. */
public final class KilledExecutor extends SparkListener {
    private static final int JOBS_LEFT = 6;

    private final AtomicInteger jobs = new AtomicInteger();
    private int jobsOfAFit;

    /** Takes the folder for the two models. */
    public static void main(String[] args) throws IOException {
        try (SparkSession spark = Frames.spark()) {
            spark.sparkContext().addSparkListener(new KilledExecutor());
            Dataset<Row> rows = Frames.frame(Frames.rows(20_000, 1), 4);
            MercerRegressor regressor =
                    Frames.regressor().setLambda(3e-3).setSampleRows(2000).setNumPartitions(4);
            regressor.fit(rows).model().save(Path.of(args[0], "calm.mercer"));
            regressor.fit(rows).model().save(Path.of(args[0], "killed.mercer"));
        }
    }

    @Override
    public void onUnpersistRDD(SparkListenerUnpersistRDD event) {
        jobsOfAFit = jobsOfAFit == 0 ? jobs.get() : jobsOfAFit;
    }

    @Override
    public void onJobStart(SparkListenerJobStart event) {
        if (jobs.incrementAndGet() == 2 * jobsOfAFit - JOBS_LEFT) {
            // In a local cluster, the executors are this process's only children.
            ProcessHandle.current().children().findFirst().orElseThrow().destroyForcibly();
        }
    }

    @Override
    public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
        System.out.println("executor lost with " + (jobs.get() < 2 * jobsOfAFit ? "jobs" : "nothing") + " left");
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart event) {
        System.out.println("executor on " + event.taskInfo().host());
    }
}
