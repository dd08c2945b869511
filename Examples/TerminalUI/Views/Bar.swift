extension Text {
    /// A track of `width` columns that stands for `scale`, with `range` filled in.
    package static func bar(_ range: ClosedRange<Double>, on scale: ClosedRange<Double>, width: Int) -> Text {
        let filled = scale.step(of: range.lowerBound, among: width)...scale.step(of: range.upperBound, among: width)
        return Text(String((0..<width).map { filled.contains($0) ? "█" : "·" }))
    }
}

extension ClosedRange<Double> {
    /// The nearest of `count` even steps across the range; the middle one if the range is a single value.
    fileprivate func step(of value: Double, among count: Int) -> Int {
        let fraction = (value - lowerBound) / (upperBound - lowerBound)
        return Int(((fraction.isNaN ? 0.5 : Swift.min(Swift.max(fraction, 0), 1)) * Double(count - 1)).rounded())
    }
}
