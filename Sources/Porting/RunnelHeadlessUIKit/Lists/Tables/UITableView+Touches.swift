import RunnelHeadlessFoundation

extension UITableView {
    var selectsMany: Bool { isEditing ? allowsMultipleSelectionDuringEditing : allowsMultipleSelection }

    func canEdit(_ path: IndexPath) -> Bool { dataSource?.tableView(self, canEditRowAt: path) ?? false }

    func userDidTap(_ cell: UITableViewCell) {
        guard selectsMany || (isEditing ? allowsSelectionDuringEditing : allowsSelection),
            let path = indexPath(for: cell),
            delegate?.tableView(self, shouldHighlightRowAt: path) ?? true
        else { return }
        cell.isHighlighted = true
        delegate?.tableView(self, didHighlightRowAt: path)
        cell.isHighlighted = false
        delegate?.tableView(self, didUnhighlightRowAt: path)

        if selectsMany, content.isSelected(path) { userDidDeselect(path) } else { userDidSelect(path) }
        if delegate?.tableView(self, canPerformPrimaryActionForRowAt: path) == true {
            delegate?.tableView(self, performPrimaryActionForRowAt: path)
        }
    }

    func userDidTapAccessory(of cell: UITableViewCell) {
        guard let path = indexPath(for: cell) else { return }
        cell.onAccessory?()
        delegate?.tableView(self, accessoryButtonTappedForRowWith: path)
    }

    func swipeButtons(of cell: UITableViewCell) -> [SwipeButton] {
        guard !isEditing, let path = indexPath(for: cell), canEdit(path) else { return [] }
        let leading = delegate?.tableView(self, leadingSwipeActionsConfigurationForRowAt: path)?.buttons(on: cell) ?? []
        if let trailing = delegate?.tableView(self, trailingSwipeActionsConfigurationForRowAt: path) {
            return trailing.buttons(on: cell) + leading
        }
        guard delegate?.tableView(self, editingStyleForRowAt: path) ?? .delete == .delete else { return leading }
        let title = delegate?.tableView(self, titleForDeleteConfirmationButtonForRowAt: path) ?? "Delete"
        // UIKit shows the button only if the data source has the method.
        let delete = SwipeButton(title: title) { [self] in
            RunnelMembers.ifImplemented(
                "tableView(_:commit:forRowAt:)", dataSource?.tableView(self, commit: .delete, forRowAt: path)) != nil
        }
        return [delete] + leading
    }

    /// Selects a row. As in UIKit, the cell's segue is performed before the delegate is told.
    private func userDidSelect(_ proposed: IndexPath) {
        guard let path = delegate.map({ $0.tableView(self, willSelectRowAt: proposed) }) ?? proposed else { return }
        if !selectsMany { for other in content.selection where other != path { userDidDeselect(other) } }
        content.select(path, keepingOthers: true)
        content.cells[path]?.onSelection?()
        delegate?.tableView(self, didSelectRowAt: path)
        NotificationCenter.default.post(name: Self.selectionDidChangeNotification, object: self)
    }

    private func userDidDeselect(_ proposed: IndexPath) {
        guard let path = delegate.map({ $0.tableView(self, willDeselectRowAt: proposed) }) ?? proposed else { return }
        content.deselect(path)
        delegate?.tableView(self, didDeselectRowAt: path)
    }
}
