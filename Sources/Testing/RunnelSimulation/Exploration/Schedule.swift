#if os(Linux)
/// All the choices of one run, as its departures from the usual one, which takes the first of everything.
struct Schedule: Equatable {
    struct Departure: Hashable {
        /// Which step it is, or which value.
        var position: Int
        /// Which candidate was taken. It is never 0.
        var pick: Int
    }

    /// What ran next.
    var order: [Departure] = []
    /// What the test asked to have chosen. These are counted apart from the steps, so that they stay put when the order
    /// is shrunk.
    var values: [Departure] = []
    /// Where running work was overtaken. Each is a function's number and a count of the points in it, in no order.
    var preemptions: [Departure] = []
    /// How long work may be held up in all, while timers fall due.
    var lag: Span = 0

    var isUsual: Bool { order.isEmpty && values.isEmpty && preemptions.isEmpty }
}
#endif
