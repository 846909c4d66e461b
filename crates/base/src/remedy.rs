//! What a user can change to get past an error.

/// It is data, since the command line has a flag where Python has an argument and the page a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    MoreTime,
    MoreMemory,
    /// The limit of memory is already all that the system allows.
    HigherCap,
    /// The range with no coordinate above this would fit in memory.
    SmallerMax(u64),
    /// So would the range whose coordinates sum to at most this.
    SmallerTotal(u64),
    /// Give a parameter a value such as this one.
    SetParameter {
        name: String,
        value: String,
    },
    /// Go on from a checkpoint with the engine and the memory that it was begun with.
    SameEngineAndMemory,
    /// Write the P-positions to a `.npy` file as they are found, instead of keeping them.
    StreamOutcomes,
    /// Compare two games by their outcomes alone.
    CompareOutcomes,
    /// Search for a value, instead of taking it from a certificate.
    WithoutSolution,
    /// Export for Walnut what MONA cannot take.
    ExportToWalnut,
}
