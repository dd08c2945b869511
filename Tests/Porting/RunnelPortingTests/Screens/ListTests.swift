import RunnelSeeded
import RunnelSimulation
import RunnelUITesting
import Testing
import UIKit

@testable import RunnelHeadlessUIKit

private final class Row: UITableViewCell {
    static var count = 0

    override init(style: CellStyle, reuseIdentifier: String?) {
        Self.count += 1
        super.init(style: .subtitle, reuseIdentifier: reuseIdentifier)
    }

    required init?(coder: NSCoder) { nil }
}

private final class Rows: UITableViewController, UITableViewDataSourcePrefetching {
    var sections: [[String]] = []
    var heard: [String] = []

    override func viewDidLoad() {
        tableView.register(Row.self, forCellReuseIdentifier: "row")
        tableView.prefetchDataSource = self
    }

    override func numberOfSections(in _: UITableView) -> Int { sections.count }
    override func tableView(_: UITableView, numberOfRowsInSection section: Int) -> Int { sections[section].count }
    override func tableView(_: UITableView, titleForHeaderInSection section: Int) -> String? { "Part \(section)" }

    override func tableView(_ table: UITableView, cellForRowAt path: IndexPath) -> UITableViewCell {
        let cell = table.dequeueReusableCell(withIdentifier: "row", for: path)
        cell.textLabel?.text = sections[path.section][path.row]
        return cell
    }

    override func tableView(_: UITableView, willSelectRowAt path: IndexPath) -> IndexPath? {
        path.row == 2 ? nil : path
    }
    override func tableView(_: UITableView, didSelectRowAt path: IndexPath) { heard.append("select \(path.row)") }
    override func tableView(_: UITableView, didDeselectRowAt path: IndexPath) { heard.append("deselect \(path.row)") }

    override func tableView(_ table: UITableView, commit _: UITableViewCell.EditingStyle, forRowAt path: IndexPath) {
        sections[path.section].remove(at: path.row)
        table.deleteRows(at: [path], with: .fade)
    }

    func tableView(_: UITableView, prefetchRowsAt paths: [IndexPath]) { heard.append("fetch \(paths[0].row)") }
    func tableView(_: UITableView, cancelPrefetchingForRowsAt paths: [IndexPath]) {
        heard.append("cancel \(paths[0].row)")
    }
}

private class Base: NSObject, UITableViewDelegate {}

/// Swift leaves its method out of the conformance, where Objective-C would find it.
private final class Heir: Base {
    func tableView(_: UITableView, heightForRowAt path: IndexPath) -> CGFloat { CGFloat(path.row) }
    func tableView(_: UITableView, willSelectRowAt path: IndexPath) -> IndexPath? { nil }
    func tableView(_: UITableView, willDeselectRowAt path: IndexPath) -> IndexPath? { nil }
}

@MainActor
@Suite(.simulated) struct ListTests {
    private let rows = Rows()

    private func show(_ sections: [[String]]) -> HeadlessScreen {
        rows.sections = sections
        return HeadlessScreen(rows)
    }

    private func texts(_ screen: HeadlessScreen) -> String {
        screen.description.matches(of: #/"(.*?)"|\((\w+)\)/#).map { $0.1 ?? $0.2 ?? "" }.joined(separator: ",")
    }

    @Test func aLongTableMakesOneScreenfulAndPrefetchesTheNext() throws {
        let before = Row.count
        let screen = show([(0..<100_000).map { "row \($0)" }])
        try screen.scroll(byScreens: .infinity)
        #expect(screen.shows("row 99999") && !screen.shows("row 0"))
        rows.tableView.scrollToRow(at: [0, 500], at: .top, animated: false)
        #expect(rows.tableView.indexPathsForVisibleRows == (500..<520).map { [0, $0] })
        #expect(rows.tableView.visibleCells.allSatisfy { $0.detailTextLabel != nil } && Row.count - before == 20)
        #expect(rows.heard == ["fetch 20", "cancel 20", "fetch 499"])
    }

    @Test func aUserSelectsAndDeletesRows() throws {
        let screen = show([["a", "b", "c"], [], ["d"]])
        for name in ["a", "b", "c"] { try screen.tap(name) }
        try screen.swipe("a", andTap: "Delete")
        #expect(texts(screen) == "Part 0,selected,b,c,Part 1,Part 2,d")
        rows.tableView.allowsMultipleSelection = true
        for name in ["c", "b"] { try screen.tap(name) }
        #expect(rows.heard == ["select 0", "deselect 0", "select 1", "select 1", "deselect 0"])
        rows.tableView.reloadData()
        #expect(rows.tableView.indexPathsForSelectedRows == nil)
    }

    @Test func cellsFollowTheirRowsThroughRandomBatches() {
        var random = SeededGenerator(seed: 32)
        var next = 0
        let screen = show([[], [], []])
        for _ in 0..<60 {
            let old = rows.sections
            var new = old.map { $0.filter { _ in Int.random(in: 0..<4, using: &random) > 0 } }
            let moved = new[0].isEmpty ? [] : [new[0].removeFirst()]
            for name in moved + ["n\(next)", "m\(next)"] {
                let section = Int.random(in: 0..<3, using: &random)
                new[section].insert(name, at: .random(in: 0...new[section].count, using: &random))
            }
            next += 1
            func paths(_ all: [[String]]) -> [String: IndexPath] {
                Dictionary(
                    uniqueKeysWithValues: all.indices.flatMap { s in all[s].indices.map { (all[s][$0], [s, $0]) } })
            }
            let (from, to, table) = (paths(old), paths(new), rows.tableView!)
            table.performBatchUpdates {
                rows.sections = new
                table.deleteRows(at: from.filter { to[$0.key] == nil }.map(\.value), with: .fade)
                table.insertRows(at: to.filter { from[$0.key] == nil }.map(\.value), with: .fade)
                for name in moved { table.moveRow(at: from[name]!, to: to[name]!) }
            }
            #expect(texts(screen) == new.indices.flatMap { ["Part \($0)"] + new[$0] }.joined(separator: ","))
        }
    }

    @Test func aWrongBatchIsRefusedInUIKitsWords() {
        let cases: [(counts: [Int], reason: String, edit: (inout BatchUpdate) -> Void)] = [
            ([3], "Invalid update: invalid number of rows in section 0.", { _ in }),
            ([2], "Invalid update: invalid number of rows", { $0.items.inserted = [[0, 1]] }),
            ([2, 0], "Invalid update: invalid number of sections.", { _ in }),
            ([1], "attempt to delete row 2 from section 0 which only contains 2", { $0.items.deleted = [[0, 2]] }),
            ([3], "attempt to insert row 3 into section 0, but there are only 3", { $0.items.inserted = [[0, 3]] }),
            ([], "attempt to delete section 1, but there are only 1", { $0.sections.deleted = [1] }),
            (
                [2], "attempt to perform a delete and a move",
                { $0.items = .init(reloaded: [[0, 0]], moves: [([0, 0], [0, 1])]) }
            ),
            ([9], "valid", { $0.sections.reloaded = [0] }),
            ([5, 2], "valid", { $0.sections.inserted = [0] }),
        ]
        for (counts, reason, edit) in cases {
            var (update, found) = (BatchUpdate(), "valid")
            edit(&update)
            do { _ = try update.validated(from: ListCounts([2]), to: ListCounts(counts), noun: "row") } catch {
                found = error.reason
            }
            #expect(found.hasPrefix(reason))
        }
    }

    @Test func aDiffableCollectionKeepsCellsAndReconfiguresThem() async throws {
        var (configuration, suffix, swiped) = (
            UICollectionLayoutListConfiguration(appearance: .plain), "", [IndexPath]()
        )
        configuration.headerMode = .supplementary
        configuration.trailingSwipeActionsConfigurationProvider = { path in
            .init(actions: [UIContextualAction(style: .normal, title: "Pin") { _, _, _ in swiped.append(path) }])
        }
        let page = UICollectionViewController(
            collectionViewLayout: UICollectionViewCompositionalLayout.list(using: configuration))
        let cell = UICollectionView.CellRegistration<UICollectionViewListCell, String> { cell, _, name in
            var content = cell.defaultContentConfiguration()
            content.text = name + suffix
            cell.contentConfiguration = content
        }
        let header = UICollectionView.SupplementaryRegistration<UICollectionViewListCell>(
            elementKind: UICollectionView.elementKindSectionHeader
        ) { view, _, _ in
            view.accessibilityLabel = "Top"
        }
        let source = UICollectionViewDiffableDataSource<Int, String>(collectionView: page.collectionView) {
            $0.dequeueConfiguredReusableCell(using: cell, for: $1, item: $2)
        }
        source.supplementaryViewProvider = { $0.dequeueConfiguredReusableSupplementary(using: header, for: $2) }
        let screen = HeadlessScreen(page)
        var snapshot = source.snapshot()
        snapshot.appendSections([0])
        snapshot.appendItems(["a", "b", "c"])
        await source.apply(snapshot)
        try screen.tap("b")
        let kept = page.collectionView.cellForItem(at: [0, 1])

        suffix = "!"
        snapshot.moveItem("a", afterItem: "c")
        snapshot.reconfigureItems(["b"])
        snapshot.reloadItems(["c"])
        await source.apply(snapshot)
        try screen.swipe("a", andTap: "Pin")
        #expect(texts(screen) == "Top,selected,b!,c!,a")
        #expect(page.collectionView.cellForItem(at: [0, 0]) === kept && swiped == [[0, 2]])
        #expect(source.indexPath(for: "a") == [0, 2] && source.snapshot().reloadedItemIdentifiers.isEmpty)
    }

    @Test func anOptionalMethodIsFoundByNameOrIsAbsent() {
        let name = "tableView(_:heightForRowAt:)"
        RunnelMembers.add(name, of: Heir.self) { $0.tableView($1[0], heightForRowAt: $1[1]) }
        let delegates: [any UITableViewDelegate] = [Base(), Heir()]
        let heights = delegates.map {
            RunnelMembers.ifImplemented(name, $0.tableView(UITableView(), heightForRowAt: [0, 7]))
        }
        #expect(heights == [nil, 7])

        // A method that answers nil is not a missing one.
        RunnelMembers.add("tableView(_:willSelectRowAt:)", of: Heir.self) {
            $0.tableView($1[0], willSelectRowAt: $1[1])
        }
        RunnelMembers.add("tableView(_:willDeselectRowAt:)", of: Heir.self) {
            $0.tableView($1[0], willDeselectRowAt: $1[1])
        }
        let (table, path) = (UITableView(), IndexPath(row: 7, section: 0))
        let answers = delegates.flatMap {
            [$0.tableView(table, willSelectRowAt: path), $0.tableView(table, willDeselectRowAt: path)]
        }
        #expect(answers == [path, path, nil, nil])

        let screen = show([["no height", "b"]])
        rows.tableView.delegate = delegates[1]
        rows.tableView.reloadData()
        withExtendedLifetime(delegates) { #expect(texts(screen) == "Part 0,b") }
    }
}
