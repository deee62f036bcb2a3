package dev.mercer.spark;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.SparkListenerUnpersistRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The application of {@link ClusterIT}: one fit in peace, and one that loses an executor in the middle of its solve. */
public final class KilledExecutor extends SparkListener {
    private final int laterJobs;
    private int jobsEnded;
    private int jobsOfAFit;
    private boolean killed;

    /** The executor dies after one task of the job that has {@code laterJobs} after it. */
    private KilledExecutor(int laterJobs) {
        this.laterJobs = laterJobs;
    }

    /** Takes the folder for the two models, and the method: cells or nystrom. */
    public static void main(String[] args) throws IOException {
        boolean cells = args[1].equals("cells");
        try (SparkSession spark = Frames.spark()) {
            spark.sparkContext().addSparkListener(new KilledExecutor(cells ? 0 : 6));
            Dataset<Row> rows = Frames.frame(Frames.rows(20_000, 1), 4);
            MercerRegressor regressor = (cells
                            ? Frames.automatic()
                            : Frames.regressor().setLambda(3e-3))
                    .setSampleRows(2000)
                    .setNumPartitions(4);
            regressor.fit(rows).model().save(Path.of(args[0], "calm.mercer"));
            regressor.fit(rows).model().save(Path.of(args[0], "killed.mercer"));
        }
    }

    @Override
    public void onUnpersistRDD(SparkListenerUnpersistRDD event) {
        jobsOfAFit = jobsOfAFit == 0 ? jobsEnded : jobsOfAFit;
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd event) {
        jobsEnded++;
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd event) {
        if (!killed && jobsEnded + 1 + laterJobs == 2 * jobsOfAFit) {
            killed = true;
            // In a local cluster, the executors are this process's only children.
            ProcessHandle.current().children().findFirst().orElseThrow().destroyForcibly();
        }
    }

    @Override
    public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
        System.out.println("executor lost with " + (jobsEnded < 2 * jobsOfAFit ? "jobs" : "nothing") + " left");
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart event) {
        System.out.println("executor on " + event.taskInfo().host());
    }
}
