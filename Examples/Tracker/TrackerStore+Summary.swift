import Foundation
import RunnelQuery

// What every toolkit says about the changes that the server does not have yet.
@available(iOS 17, macOS 14, *)
extension TrackerStore {
    /// The badge to show beside an issue, or an empty string if the server has all its changes.
    public func mark(for id: Int) -> String {
        let changes = issues.pendingMutations(for: id)
        return changes.isEmpty ? "" : changes.contains { $0.status == .failed } ? "Not saved" : "Waiting"
    }

    /// The text to show beside the buttons that retry and discard ``failedChange``.
    public var failureSummary: String? {
        failedChange.map { "Your \($0.name ?? "change") failed. \($0.failure?.localizedDescription ?? "")" }
    }

    public var waitingSummary: String? {
        let count = client.pendingMutations.count { $0.status != .failed }
        guard count > 0 else { return nil }
        return (count == 1 ? "1 change" : "\(count) changes") + " to send" + (isSaved ? "." : ", lost if you quit.")
    }
}
