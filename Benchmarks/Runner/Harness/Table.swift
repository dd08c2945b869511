import Foundation

/// The figures as aligned text, a line at a time.
enum Table {
    static let heading: String = line(
        "workload", ["ns", "yardstick", "yardsticks", "allocations", "bytes kept", "ns at 10x", "kept at 10x"], "")

    static func line(for figures: Figures) -> String {
        let numbers: [Double?] = [
            figures.nanoseconds, figures.yardstickNanoseconds, figures.yardsticks, figures.allocations,
            figures.bytesKept,
            figures.nanosecondsAtTenTimes, figures.bytesKeptAtTenTimes,
        ]
        return line(figures.name, numbers.map(text), figures.note ?? "")
    }

    private static func text(_ number: Double?) -> String {
        guard let number else { return "-" }
        return abs(number) < 0.005 ? "0" : String(format: number < 10 ? "%.2f" : number < 100 ? "%.1f" : "%.0f", number)
    }

    private static func line(_ name: String, _ cells: [String], _ remarks: String) -> String {
        let padded = cells.map { String(repeating: " ", count: max(1, 12 - $0.count)) + $0 }
        let label = name.padding(toLength: max(26, name.count), withPad: " ", startingAt: 0)
        return label + padded.joined() + (remarks.isEmpty ? "" : "  " + remarks)
    }
}
