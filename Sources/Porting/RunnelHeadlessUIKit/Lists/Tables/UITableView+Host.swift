extension UITableView: ListHost {
    static var noun: String { "row" }

    static func header(of section: Int) -> Supplement { Supplement(kind: "header", section: section, isFooter: false) }
    static func footer(of section: Int) -> Supplement { Supplement(kind: "footer", section: section, isFooter: true) }

    var metrics: ListMetrics { ListMetrics(lineLength: [rowHeight, estimatedRowHeight].first { $0 >= 10 } ?? 44) }
    var hasDiffableSource: Bool { dataSource is any DiffableSource }

    func askForCounts() -> [Int] {
        guard let dataSource else { return [] }
        return (0..<dataSource.numberOfSections(in: self)).map { dataSource.tableView(self, numberOfRowsInSection: $0) }
    }

    func askForCell(at path: IndexPath) -> UITableViewCell? { dataSource?.tableView(self, cellForRowAt: path) }

    func willDisplay(_ cell: UITableViewCell, at path: IndexPath) {
        cell.isCollapsed = delegate?.tableView(self, heightForRowAt: path) == 0
        if isEditing || cell.isEditing { cell.isEditing = isEditing && canEdit(path) }
        delegate?.tableView(self, willDisplay: cell, forRowAt: path)
    }

    func didEndDisplaying(_ cell: UITableViewCell, at path: IndexPath) {
        delegate?.tableView(self, didEndDisplaying: cell, forRowAt: path)
    }

    func supplements(ofSection section: Int?) -> [Supplement] {
        section.map { [Self.header(of: $0), Self.footer(of: $0)] } ?? []
    }

    /// The delegate's view for a header or a footer, or else one with the data source's title. There is none if its
    /// height is zero.
    func askForView(of supplement: Supplement) -> UIView? {
        let (section, isFooter) = (supplement.indexPath.section, supplement.isFooter)
        let height =
            isFooter
            ? delegate?.tableView(self, heightForFooterInSection: section)
            : delegate?.tableView(self, heightForHeaderInSection: section)
        if let height, (0..<1).contains(height) { return nil }
        let own =
            isFooter
            ? delegate?.tableView(self, viewForFooterInSection: section)
            : delegate?.tableView(self, viewForHeaderInSection: section)
        if let own { return own }
        let title =
            isFooter
            ? dataSource?.tableView(self, titleForFooterInSection: section)
            : dataSource?.tableView(self, titleForHeaderInSection: section)
        guard let title, !title.isEmpty else { return nil }
        let view = UITableViewHeaderFooterView(reuseIdentifier: nil)
        view.textLabel?.text = title
        return view
    }

    func willDisplay(_ view: UIView, as supplement: Supplement) {
        if let view = view as? UITableViewHeaderFooterView { headerQueue.withdraw(view) }
        if supplement.isFooter {
            delegate?.tableView(self, willDisplayFooterView: view, forSection: supplement.indexPath.section)
        } else {
            delegate?.tableView(self, willDisplayHeaderView: view, forSection: supplement.indexPath.section)
        }
    }

    func didEndDisplaying(_ view: UIView, as supplement: Supplement) {
        if supplement.isFooter {
            delegate?.tableView(self, didEndDisplayingFooterView: view, forSection: supplement.indexPath.section)
        } else {
            delegate?.tableView(self, didEndDisplayingHeaderView: view, forSection: supplement.indexPath.section)
        }
        if let view = view as? UITableViewHeaderFooterView { headerQueue.enqueue(view) }
    }

    func prefetch(_ paths: [IndexPath]) { prefetchDataSource?.tableView(self, prefetchRowsAt: paths) }

    func cancelPrefetching(_ paths: [IndexPath]) {
        prefetchDataSource?.tableView(self, cancelPrefetchingForRowsAt: paths)
    }
}
