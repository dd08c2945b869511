extension Text {
    /// A track of `width` columns that stands for 0 to 1, with `range` filled in.
    static func bar(_ range: ClosedRange<Double>, width: Int) -> Text {
        let column: (Double) -> Int = { Int(($0 * Double(width - 1)).rounded()) }
        return Text(String((0..<width).map { column(range.lowerBound)...column(range.upperBound) ~= $0 ? "█" : "·" }))
    }
}
