// Stands where a parse needs a file: as the prelude of C, and as the unit in
// which the findings of a run across files are reported.
