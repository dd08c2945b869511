// The view of docs/tutorial.md.

import Foundation
import Runnel

@MainActor
final class SearchBox {
    var contents = "" {
        didSet { edits.send() }
    }
    private let edits = PassthroughSubject<Void, Never>()

    var text: ControlProperty<String> {
        ControlProperty(self, \.contents, changes: edits)
    }
}

@MainActor
final class BookSearchView {
    let box = SearchBox()
    private(set) var label = ""
    private let bag = CancellableBag()

    init(model: BookSearchModel) {
        box.text.bind(to: model, \.query).store(in: bag)
        model.$titles.bind(to: self) { view, titles in view.show(titles) }.store(in: bag)
    }

    private func show(_ titles: Loadable<[String]>) {
        switch titles {
        case .idle: label = "Type a title."
        case .loading: label = "Searching…"
        case .loaded(let titles): label = titles.joined(separator: ", ")
        case .failed(let error, _): label = error.localizedDescription
        }
    }
}
