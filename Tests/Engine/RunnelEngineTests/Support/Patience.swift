extension Duration {
    /// How long to wait for the real main queue. Every main-actor test of the run may be ahead in it.
    static let patience = Duration.seconds(240)
}
