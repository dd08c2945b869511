import Foundation
import Runnel

/// Keeps a mutator's call in its cache's file, if that has one, until the call has ended.
@MainActor
final class MutationRecord {
    private static var lastSequence: Int64 = 0

    let mutator: String
    /// Orders the calls of all caches, from one launch to the next.
    let sequence: Int64

    fileprivate var section: FileSection?
    /// Writes the call, and returns where to.
    fileprivate var write: (MutationJob) -> FileSection? = { _ in nil }

    var isSaved: Bool { section?.file.database.isFailingToWrite == false }

    fileprivate init(mutator: String, sequence: Int64?) {
        self.mutator = mutator
        self.sequence = sequence ?? max(Self.lastSequence + 1, Int64(Date().timeIntervalSince1970 * 1e6))
        Self.lastSequence = min(max(Self.lastSequence, self.sequence), .max / 2)
    }

    func save(_ job: MutationJob) {
        if job.ending == nil { section = write(job) }
    }

    func remove(_ job: MutationJob) {
        write = { _ in nil }
        if let section = section.take() { section.file.write(nil, for: section.id(.mutation, job.key.uuidString)) }
    }

    func report(_ error: any Error) {
        section?.report(.unreadable, error)
    }
}

extension EntryTable {
    func record(
        _ mutator: String, keys: [Key], input: Result<Data, any Error>, sequence: Int64? = nil,
        in known: EntryFile<Key, Value>? = nil
    ) -> MutationRecord {
        let record = MutationRecord(mutator: mutator, sequence: sequence)
        var home = known
        record.section = known?.section
        record.write = { [self, sequence = record.sequence] job in
            home = home ?? files.first
            guard let file = home, let input = file.section.attempt(.unwritable, input.get) else { return nil }
            // A temporary key means nothing at the next launch once its row has been created.
            let keys = keys.map(resolve)
            let call = SavedCall(
                mutator: mutator, sequence: sequence, keys: keys, input: String(decoding: input, as: UTF8.self),
                failure: job.lacksSession ? nil : job.failure?.localizedDescription)
            file.section.write(call, .mutation, job.key.uuidString, file.callCoder, keeps: file.keeping(keys))
            return file.section
        }
        return record
    }

    /// Puts the saved calls back in the queues of their keys, where they wait for their mutators.
    ///
    /// If the file `isLate` to open, a value may have come meanwhile that has a call's edit already, or is newer than its
    /// reply.
    func restoreCalls(from file: EntryFile<Key, Value>, isLate: Bool = false) {
        let (client, section) = (rules.client, file.section)
        let saved = section.file.unchangedRecords(named: section.options.name, kind: .mutation).compactMap {
            text, record in
            UUID(uuidString: text).map { key in (key: key, call: Result { try file.callCoder.decode(record.body) }) }
        }
        .filter { !client.outbox.contains($0.key) }
        guard !saved.isEmpty else { return }
        client.outbox.pause(then: mutators.reportUnclaimed)
        for (key, result) in saved.sorted(by: {
            (try? $0.call.get().sequence) ?? 0 < (try? $1.call.get().sequence) ?? 0
        }) {
            let call = (try? result.get()) ?? SavedCall(mutator: "", sequence: 0, keys: [], input: "", failure: nil)
            let input = Data(call.input.utf8)
            let record = record(
                call.mutator, keys: call.keys, input: .success(input), sequence: call.sequence, in: file)
            let job = MutationJob(client: client, record: record, restoring: key)
            client.outbox.add(job)
            let edits = call.keys.map { (entry: entry(for: $0, isKept: true), edit: Edit<Value>(nil, of: job)) }
            for (entry, edit) in edits {
                edit.mayBeOvertaken = isLate
                if isLate { entry.invalidate(asOf: QueryClock.tick()) }
                job.add(entry.add(edit))
            }
            if let error = result.failure {
                job.keep(error)
                record.report(error)
            } else {
                if let text = call.failure { job.keep(Explanation(text)) }
                mutators.add(UnclaimedCall(job: job, keys: call.keys, input: input, edits: edits))
            }
        }
    }
}
