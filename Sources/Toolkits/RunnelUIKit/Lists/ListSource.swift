#if canImport(UIKit)
import UIKit

/// A list's controller without its generic parameters, which Objective-C data sources are better off without.
@MainActor
protocol ListSource: AnyObject {
    var sectionCount: Int { get }

    func rowCount(inSection section: Int) -> Int
    func userDidSelect(_ path: RowPath)
    func scheduleEndCheck()
}

extension RowListController: ListSource {
    var sectionCount: Int { sections.count }

    func rowCount(inSection section: Int) -> Int { sections[section].rows.count }
}

extension RowPath {
    init(_ indexPath: IndexPath) {
        self.init(section: indexPath.section, row: indexPath.item)
    }

    var indexPath: IndexPath { IndexPath(item: row, section: section) }
}
#endif
