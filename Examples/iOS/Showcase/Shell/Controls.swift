import UIKit

extension UILabel {
    static func make(_ text: String? = nil, style: UIFont.TextStyle = .body, color: UIColor = .label) -> UILabel {
        let label = UILabel()
        label.text = text
        label.font = .preferredFont(forTextStyle: style)
        label.adjustsFontForContentSizeCategory = true
        label.textColor = color
        label.numberOfLines = 0
        return label
    }

    static func problem() -> UILabel {
        make(style: .footnote, color: .systemRed)
    }
}

extension UITextField {
    static func make(_ placeholder: String) -> UITextField {
        let field = UITextField()
        field.placeholder = placeholder
        field.borderStyle = .roundedRect
        field.autocapitalizationType = .none
        field.autocorrectionType = .no
        return field
    }
}

extension UIButton {
    static func make(_ title: String) -> UIButton {
        let button = UIButton(type: .system)
        button.setTitle(title, for: .normal)
        return button
    }
}

extension UITableView {
    private static let cellIdentifier: String = "cell"

    static func make() -> UITableView {
        let table = UITableView(frame: .zero, style: .plain)
        table.register(UITableViewCell.self, forCellReuseIdentifier: cellIdentifier)
        table.keyboardDismissMode = .onDrag
        return table
    }

    func cell(at indexPath: IndexPath, text: String, detail: String, color: UIColor = .secondaryLabel)
        -> UITableViewCell
    {
        var content = UIListContentConfiguration.valueCell()
        content.text = text
        content.secondaryText = detail
        content.secondaryTextProperties.color = color
        let cell = dequeueReusableCell(withIdentifier: Self.cellIdentifier, for: indexPath)
        cell.contentConfiguration = content
        return cell
    }
}
