import Foundation
import RunnelQuery

/// The database that keeps the last data and the unsent changes from one launch to the next.
public struct DataFile: Sendable {
    let url: URL
    let report: @MainActor (QueryFileError) -> Void
}

@available(iOS 17, macOS 14, *)
extension TrackerStore {
    /// Keeps the caches in `file`. Each name includes the server's id, so that if two servers share a file, neither is
    /// sent the other's changes.
    func persist(to file: DataFile) {
        let (url, month) = (file.url, Duration.seconds(30 * 86_400))
        service.keepIssues(in: file, client: client)
        projects.persist(to: url, as: "\(service.id) projects", maxAge: month, report: file.report)
        issues.persist(to: url, as: "\(service.id) issues", maxAge: month, report: file.report)
        lists.persist(to: url, as: "\(service.id) lists", maxAge: month, report: file.report)
    }
}
