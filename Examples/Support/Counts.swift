extension Int {
    /// This many of `noun`, which takes an s in the plural: "1 item", "2 items".
    public func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }

    /// This many bytes, as a message states a size limit.
    var byteCountText: String { isMultiple(of: 1_000_000) ? "\(self / 1_000_000) MB" : counting("byte") }
}
