import Distances
import Foundation

@Observable
final class TrailDetailModel {
    private(set) var rows: [DetailRow] = []

    func show(_ trail: Trail) {
        let formatter = DateComponentsFormatter()
        formatter.unitsStyle = .abbreviated
        rows = [
            DetailRow(title: String(localized: "detail.length"), value: kilometres(trail.metres)),
            DetailRow(
                title: NSLocalizedString("detail.time", comment: ""), value: formatter.string(from: trail.duration)!),
        ]
    }
}
