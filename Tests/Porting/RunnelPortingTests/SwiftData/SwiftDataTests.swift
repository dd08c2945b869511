#if !canImport(Darwin)
import Foundation
import SwiftData
import Synchronization
import Testing

struct SwiftDataTests {
    private func check<Value: Equatable>(_ found: Value, _ wanted: Value, at place: SourceLocation = #_sourceLocation) {
        #expect(found == wanted, sourceLocation: place)
    }

    private func code(of body: () throws -> Void) -> Int? {
        do { try body() } catch { return (error as NSError).code }
        return nil
    }

    @Test func aChangeIsItsContextsOwnUntilItIsSaved() throws {
        let (context, book) = (try ModelContext.saving(), Book("Emma"))
        let temporary = book.persistentModelID
        context.insert(book)
        check([try context.titles(), try context.other.titles()], [["Emma"], []])
        check(
            [context.hasChanges, book.modelContext == context, temporary.storeIdentifier == nil], [true, true, true])
        try context.save()
        check(
            [context.hasChanges, book.id == temporary, try context.all(Book.self)[0] === book], [false, false, true])

        let other = context.other
        let copy = try #require(other.model(for: book.id) as? Book)
        check([copy === book, copy == book], [false, true])
        (book.title, copy.edition) = ("Persuasion", 2)
        check(copy.title, "Emma")
        try context.save()
        try other.save()
        check(try context.all(Book.self).map { "\($0.title) \($0.edition ?? 0)" }, ["Persuasion 2"])

        context.delete(book)
        check([book.isDeleted, context.deletedModelsArray.count == 1], [true, true])
        var saved = FetchDescriptor<Book>()
        saved.includePendingChanges = false
        check([try context.fetchCount(FetchDescriptor<Book>()), try context.fetchCount(saved)], [0, 1])
        try context.save()
        check([book.isDeleted, book.modelContext != nil], [false, false])
        check([try other.titles(), [book.title]], [[], ["Persuasion"]])
    }

    @Test func aRelationshipThatIsAppendedToFollowsEveryOtherChange() throws {
        let (reader, books) = (Reader(), "abcdef".map { Book("\($0)") })
        let context = try ModelContext.saving(reader, books[0], books[1])
        try context.transaction { reader.loans = [books[0], books[1]] }
        let other = context.other
        let steps: [(String, () throws -> Void)] = [
            ("abc", { reader.loans.append(books[2]) }),
            ("abcd", { books[3].readers = [reader] }),
            ("abdc", { reader.loans.append(books[2]) }),
            (
                "bdc",
                { try other.transaction { try other.all(Reader.self)[0].loans.removeAll { $0.title == "a" } } }
            ),
            ("bdcef", { reader.loans += books[4...] }),
            ("bdcf", { books[4].readers = [] }),
            ("fcdb", { reader.loans.reverse() }),
            ("f", { reader.loans.removeLast(3) }),
            ("b", context.rollback),
        ]
        for (titles, step) in steps {
            try step()
            _ = try context.all(Reader.self)
            check(reader.loans.map(\.title).joined(), titles)
        }
    }

    @Test func aRowKeepsOnlyWhatIsStored() throws {
        let (book, reader) = (Book("Emma"), Reader())
        (book.size, book.isOpen, book.cover) = (Book.Size(height: .infinity, unsaved: 1), true, .hard)
        let context = try ModelContext.saving(book, reader)
        let copy = try context.other.all(Book.self)[0]
        check("\(copy.size.height) \(copy.size.unsaved) \(copy.cover) \(copy.words)", #"inf 0 hard ["the"]"#)
        check([book.isOpen, copy.isOpen, copy.readers == [], Book("New").readers == nil], [true, false, true, true])
        check(try context.other.all(Reader.self).map(\.id), [reader.id])
    }

    @Test func fetchesFilterSortAndPage() throws {
        let shelf = Shelf("A", [Book("b10", edition: 1), Book("b9", edition: 3), Book("É", edition: 2)])
        let context = try ModelContext.saving(shelf, Book("C"), Book("a"))
        let id = shelf.id
        check(try context.titles(), ["a", "b9", "b10", "C", "É"])
        check(try context.titles(by: .init(\.title, comparator: .lexical)), ["C", "a", "b10", "b9", "É"])
        check(
            try context.titles(by: .init(\.title, comparator: .localized, order: .reverse)),
            ["É", "C", "b9", "b10", "a"])
        check(try context.titles(#Predicate { $0.shelf?.id == id }, by: .init(\.edition)), ["b10", "É", "b9"])
        check(try context.titles(#Predicate { $0.title.localizedStandardContains("e") }), ["É"])
        let full = #Predicate<Shelf> { $0.books.count == 3 && $0.books.contains { $0.edition == 2 } }
        check(try context.fetchIdentifiers(FetchDescriptor(predicate: full)), [id])
        var page = FetchDescriptor<Book>(sortBy: [.init(\.edition, order: .reverse), .init(\.title)])
        (page.fetchOffset, page.fetchLimit) = (2, 2)
        check(try context.fetch(page).map(\.title), ["b10", "a"])
        try context.delete(model: Book.self, where: #Predicate { $0.edition != nil })
        check([try context.other.titles(), shelf.books.map(\.title)], [["a", "C"], []])
    }

    @Test func aRequiredRelationshipSortsAndTakesPartInAnUpsert() throws {
        let context = try ModelContext.saving(Label(on: Shelf("B")), Label(on: Shelf("A")))
        try context.transaction { context.insert(Label(on: Shelf("B"))) }
        check(try context.fetch(FetchDescriptor<Label>(sortBy: [.init(\.shelf.name)])).map(\.shelf.name), ["A", "B"])
    }

    @Test func bothSidesOfARelationshipAgree() throws {
        let (first, second, reader) = (Shelf("A"), Shelf("B"), Reader())
        let context = try ModelContext.saving(first, second)
        let book = Book("Emma", on: first)
        check([first.books, try context.all(Book.self)], [[book], [book]])
        reader.loans.append(book)
        try context.save()
        second.books.append(book)
        check([book.shelf == second, first.books.isEmpty, book.readers == [reader]], [true, true, true])
        try context.save()
        check(try context.other.all(Reader.self).map { $0.loans.map(\.shelf?.name) }, [["B"]])
        second.books.removeAll()
        book.readers = nil
        check([book.shelf == nil, reader.loans.isEmpty], [true, true])
    }

    @Test func deleteRulesAndCountsHoldAtASave() throws {
        let (book, reader) = (Book("Emma"), Reader())
        let shelf = Shelf("A", [book])
        reader.loans = [book]
        let context = try ModelContext.saving(shelf, Book("Loose"))
        context.delete(reader)
        check(code(of: context.save), 1600)
        context.rollback()
        shelf.books += (1...5).map { Book("\($0)") }
        check(code(of: context.save), 1590)
        context.delete(shelf)
        try context.save()
        check([try context.other.titles(), reader.loans.map(\.title)], [["Loose"], []])
    }

    @Test func aUniqueValueUpdatesTheModelThatHasIt() throws {
        let old = Book("Emma", edition: 1)
        let context = try ModelContext.saving(Shelf("A", [old]), Book("Emma"), Book("Emma"))
        let (id, new) = (old.id, Book("Emma", edition: 1))
        new.cover = .hard
        context.insert(Shelf("A", [new, Book("Dune")]))
        check(try context.titles().count, 5)
        try context.save()
        check(try context.other.titles(), ["Dune", "Emma", "Emma", "Emma"])
        check(try context.other.all(Shelf.self).map(\.books.count), [2])
        check([old.cover == .hard, old.id == id, new.id == id], [true, true, true])

        context.delete(old)
        try context.transaction { context.insert(Book("Emma", edition: 1)) }
        check(try context.other.all(Book.self).filter { $0.edition == 1 }.map(\.cover), [.soft])
    }

    @Test func aRollbackRestoresWhatWasSaved() throws {
        let (shelf, kept) = (Shelf("A"), Book("Kept"))
        shelf.books = [kept]
        let context = try ModelContext.saving(shelf)
        let added = Book("Added", on: shelf)
        kept.title = "Changed"
        context.delete(kept)
        check(try context.titles(), ["Added"])
        context.rollback()
        check([try context.titles(), shelf.books.map(\.title)], [["Kept"], ["Kept"]])
        check([context.hasChanges, added.modelContext != nil], [false, false])
        context.insert(added)
        check(shelf.books, [kept, added])
    }

    @Test func observersHearOfTheirOwnPropertyAndOfASave() throws {
        let shelf = Shelf("A")
        let heard = Mutex<[String]>([])
        let context = try ModelContext.saving(shelf)
        withObservationTracking({ _ = shelf.books }, onChange: { heard.withLock { $0.append("books") } })
        let token = NotificationCenter.default.addObserver(forName: ModelContext.didSave, object: context, queue: nil) {
            let inserted = $0.userInfo?["inserted"] as? [PersistentIdentifier] ?? []
            heard.withLock { $0 += inserted.map(\.entityName) }
        }
        defer { NotificationCenter.default.removeObserver(token) }
        shelf.name = "B"
        check(heard.withLock { $0 }, [])
        try context.transaction { _ = Book("Emma", on: shelf) }
        check(heard.withLock { $0 }, ["books", "Book"])
    }

    @MainActor @Test func theMainContextSavesByItself() async throws {
        let context = try ModelContext.saving()
        check(context.autosaveEnabled, true)
        context.autosaveEnabled = false
        context.insert(Book("Unsaved"))
        context.container.mainContext.insert(Book("Saved"))
        check(try context.other.titles(), [])
        await withCheckedContinuation { turn in DispatchQueue.main.async { turn.resume() } }
        check(try context.other.titles(), ["Saved"])
    }

    @Test func anUnsavedRelationshipKeepsItsOrder() {
        let shelf = Shelf("A", ["b", "c", "a"].map { Book($0) })
        for _ in 1...3 { shelf.books.reverse() }
        check(shelf.books.map(\.title), ["a", "c", "b"])
    }

    @Test func aStoreOnDiskLastsAsLongAsItsFile() throws {
        let url = URL.temporaryDirectory.appending(path: "\(UUID()).store")
        _ = try ModelContext.saving(Book("Emma"), at: url)
        check(try ModelContext.saving(at: url).titles(), ["Emma"])
        let readOnly = ModelConfiguration(url: url, allowsSave: false)
        let context = ModelContext(try ModelContainer(for: Label.self, configurations: readOnly))
        context.insert(Book("Dune"))
        check(code(of: context.save), CocoaError.fileWriteNoPermission.rawValue)
        try FileManager.default.removeItem(at: url)
        let fresh = try ModelContext.saving(at: url)
        check(try fresh.titles(), [])
        try fresh.container.erase()
        check(FileManager.default.fileExists(atPath: url.path), false)
    }

    @Test func savedModelsGoWithTheirContext() throws {
        weak var shelf: Shelf?
        do {
            let context = try ModelContext.saving(Shelf("A", [Book("Emma")]))
            shelf = try context.all(Book.self)[0].shelf
            check(shelf?.name, "A")
        }
        check(shelf == nil, true)
    }
}
#endif
