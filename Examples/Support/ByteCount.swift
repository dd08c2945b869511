extension Int {
    /// This many bytes, as a message states a size limit.
    var byteCountText: String { isMultiple(of: 1_000_000) ? "\(self / 1_000_000) MB" : "\(self) bytes" }
}
