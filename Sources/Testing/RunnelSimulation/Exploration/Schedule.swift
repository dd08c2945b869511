#if os(Linux)
/// All the choices of one run, as its departures from the usual one, which takes the first of everything.
struct Schedule: Equatable {
    struct Departure: Equatable {
        /// Which step it is, or which value.
        var position: Int
        /// Which candidate was taken. It is never 0.
        var pick: Int
    }

    /// What ran next.
    var order: [Departure] = []
    /// What the test asked to have chosen. They are counted apart, so that they stay put when the order is shrunk.
    var values: [Departure] = []
}
#endif
