#if os(Linux)
/// Jobs, oldest first.
struct JobList {
    private var storage: [Job?] = []
    private var head: Int = 0

    var first: Job? { head < storage.count ? storage[head] : nil }
    var isEmpty: Bool { head == storage.count }

    mutating func append(_ job: Job) {
        storage.append(job)
    }

    mutating func popFirst() -> Job? {
        guard !isEmpty, let job = storage[head].take() else { return nil }
        head += 1
        if head > 32, head * 2 >= storage.count {
            storage.removeFirst(head)
            head = 0
        }
        return job
    }
}
#endif
