package dev.mercer.model;

import dev.mercer.table.Schema;
import dev.mercer.tuning.Recipe;
import java.util.Optional;

/** The sections of a model, and of its file. */
record Contents(
        Pipeline pipeline,
        Schema schema,
        Design design,
        String method,
        boolean converged,
        Optional<Recipe> recipe,
        Yardstick yardstick,
        Assessment assessment,
        KnownRows knownRows,
        Explanation explanation,
        Diagnostics diagnostics,
        Provenance provenance) {}
