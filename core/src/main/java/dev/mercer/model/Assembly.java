package dev.mercer.model;

import dev.mercer.internal.loops.Backend;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;

/** Puts a judged fit together with its explanation and its provenance. */
record Assembly(Settings settings, Table given, Rows rows, Training training) {
    Model model(Learned learned, Yardstick yardstick, Judge.Verdict verdict, KnownRows known, long trainingRows) {
        Pipeline pipeline = verdict.pipeline();
        Table sample = training.sample(Explainer.SAMPLE_ROWS);
        Provenance provenance = new Provenance(
                Mercer.version(),
                Backend.name(),
                settings.seed,
                settings.given,
                given.source(),
                TableDigest.of(given),
                trainingRows,
                verdict.heldOutRows());
        return new Model(new Contents(
                pipeline,
                given.schema(
                        pipeline.encoder().inputs(),
                        rows.target(),
                        pipeline.encoder().aliases(given)),
                rows.design(),
                learned.method(),
                learned.converged(),
                learned.recipe(),
                yardstick,
                verdict.assessment(),
                known,
                Explainer.explain(pipeline, sample, training.set().rows(), settings.resources.workers()),
                verdict.diagnostics(),
                provenance));
    }
}
