import Combine
import Foundation
import Testing

/// Every general operator returns Combine's type, and every type has Combine's initialiser and properties.
struct OperatorSurfaceTests {
    private typealias P = Publishers
    private typealias U = AnyPublisher<Int, Fault>
    /// A second kind of upstream, since merging two of one kind picks another overload.
    private typealias V = Empty<Int, Fault>
    private typealias N = AnyPublisher<Int, Never>
    private typealias C = ImmediateScheduler
    private typealias Hub = PassthroughSubject<Int, Fault>

    private let u = stream()
    private let v = V()
    private let n = N(Empty())
    private let c = C.shared

    private func test(_ value: Int) -> Bool { true }
    private func order(_ lhs: Int, _ rhs: Int) -> Bool { true }
    private func text(_ value: Int) -> String { "" }
    private func fold(_ text: String, _ value: Int) -> String { text }

    @Test func transforming() {
        check(u.map(text), is: P.Map<U, String>.self) { .init(upstream: $0.upstream, transform: $0.transform) }
        check(u.tryMap(text), is: P.TryMap<U, String>.self) { .init(upstream: $0.upstream, transform: $0.transform) }
        check(Empty<Int?, Never>().replaceNil(with: 1), is: P.Map<Empty<Int?, Never>, Int>.self)
        check(u.mapError { $0 as any Error }, is: P.MapError<U, any Error>.self) {
            .init(upstream: $0.upstream, transform: $0.transform)
        }
        check(u.mapError { $0 }, is: P.MapError<U, Fault>.self) { .init(upstream: $0.upstream, $0.transform) }
        check(n.setFailureType(to: Fault.self), is: P.SetFailureType<N, Fault>.self) { .init(upstream: $0.upstream) }
        check(u.scan("", fold), is: P.Scan<U, String>.self) {
            .init(upstream: $0.upstream, initialResult: $0.initialResult, nextPartialResult: $0.nextPartialResult)
        }
        check(u.tryScan("", fold), is: P.TryScan<U, String>.self) {
            .init(upstream: $0.upstream, initialResult: $0.initialResult, nextPartialResult: $0.nextPartialResult)
        }
        check(u.encode(encoder: JSONEncoder()), is: P.Encode<U, JSONEncoder>.self) {
            .init(upstream: $0.upstream, encoder: JSONEncoder())
        }
        check(
            Just(Data()).decode(type: Int.self, decoder: JSONDecoder()), is: P.Decode<Just<Data>, Int, JSONDecoder>.self
        ) { .init(upstream: $0.upstream, decoder: JSONDecoder()) }
    }

    @Test func keyPaths() {
        let (one, two, three) = (u.map(\.magnitude), u.map(\.magnitude, \.self), u.map(\.magnitude, \.self, \.bitWidth))
        check(one, is: P.MapKeyPath<U, UInt>.self)
        check(two, is: P.MapKeyPath2<U, UInt, Int>.self)
        check(three, is: P.MapKeyPath3<U, UInt, Int, Int>.self)
        check([one.upstream, two.upstream, three.upstream], is: [U].self)
        let paths: [PartialKeyPath<Int>] = [
            one.keyPath, two.keyPath0, two.keyPath1, three.keyPath0, three.keyPath1, three.keyPath2,
        ]
        #expect(paths.map { "\((-1)[keyPath: $0])" } == ["1", "1", "-1", "1", "-1", "\(Int.bitWidth)"])
    }

    @Test func filtering() {
        check(u.filter(test), is: P.Filter<U>.self) { .init(upstream: $0.upstream, isIncluded: $0.isIncluded) }
        check(u.tryFilter(test), is: P.TryFilter<U>.self) { .init(upstream: $0.upstream, isIncluded: $0.isIncluded) }
        check(u.compactMap(text), is: P.CompactMap<U, String>.self) {
            .init(upstream: $0.upstream, transform: $0.transform)
        }
        check(u.tryCompactMap(text), is: P.TryCompactMap<U, String>.self) {
            .init(upstream: $0.upstream, transform: $0.transform)
        }
        check(u.removeDuplicates(), is: P.RemoveDuplicates<U>.self)
        check(u.removeDuplicates(by: order), is: P.RemoveDuplicates<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.tryRemoveDuplicates(by: order), is: P.TryRemoveDuplicates<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.replaceEmpty(with: 1), is: P.ReplaceEmpty<U>.self) { .init(upstream: $0.upstream, output: $0.output) }
        check(u.ignoreOutput(), is: P.IgnoreOutput<U>.self) { .init(upstream: $0.upstream) }
    }

    @Test func reducing() {
        check(u.reduce("", fold), is: P.Reduce<U, String>.self) {
            .init(upstream: $0.upstream, initial: $0.initial, nextPartialResult: $0.nextPartialResult)
        }
        check(u.tryReduce("", fold), is: P.TryReduce<U, String>.self) {
            .init(upstream: $0.upstream, initial: $0.initial, nextPartialResult: $0.nextPartialResult)
        }
        check(u.collect(), is: P.Collect<U>.self) { .init(upstream: $0.upstream) }
        check(u.count(), is: P.Count<U>.self) { .init(upstream: $0.upstream) }
        check(u.min(), is: P.Comparison<U>.self) {
            .init(upstream: $0.upstream, areInIncreasingOrder: $0.areInIncreasingOrder)
        }
        check(u.max(), is: P.Comparison<U>.self)
        check(u.min(by: order), is: P.Comparison<U>.self)
        check(u.max(by: order), is: P.Comparison<U>.self)
        check(u.tryMin(by: order), is: P.TryComparison<U>.self) {
            .init(upstream: $0.upstream, areInIncreasingOrder: $0.areInIncreasingOrder)
        }
        check(u.tryMax(by: order), is: P.TryComparison<U>.self)
        check(u.contains(1), is: P.Contains<U>.self) { .init(upstream: $0.upstream, output: $0.output) }
        check(u.contains(where: test), is: P.ContainsWhere<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.tryContains(where: test), is: P.TryContainsWhere<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.allSatisfy(test), is: P.AllSatisfy<U>.self) { .init(upstream: $0.upstream, predicate: $0.predicate) }
        check(u.tryAllSatisfy(test), is: P.TryAllSatisfy<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.first(), is: P.First<U>.self) { .init(upstream: $0.upstream) }
        check(u.first(where: test), is: P.FirstWhere<U>.self) { .init(upstream: $0.upstream, predicate: $0.predicate) }
        check(u.tryFirst(where: test), is: P.TryFirstWhere<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.last(), is: P.Last<U>.self) { .init(upstream: $0.upstream) }
        check(u.last(where: test), is: P.LastWhere<U>.self) { .init(upstream: $0.upstream, predicate: $0.predicate) }
        check(u.tryLast(where: test), is: P.TryLastWhere<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
    }

    @Test func limiting() {
        check(u.output(at: 1), is: P.Output<U>.self) { .init(upstream: $0.upstream, range: $0.range) }
        check(u.output(in: 1...), is: P.Output<U>.self)
        check(u.prefix(1), is: P.Output<U>.self)
        check(u.dropFirst(), is: P.Drop<U>.self) { .init(upstream: $0.upstream, count: $0.count) }
        check(u.drop(while: test), is: P.DropWhile<U>.self) { .init(upstream: $0.upstream, predicate: $0.predicate) }
        check(u.tryDrop(while: test), is: P.TryDropWhile<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.prefix(while: test), is: P.PrefixWhile<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.tryPrefix(while: test), is: P.TryPrefixWhile<U>.self) {
            .init(upstream: $0.upstream, predicate: $0.predicate)
        }
        check(u.drop(untilOutputFrom: v), is: P.DropUntilOutput<U, V>.self) {
            .init(upstream: $0.upstream, other: $0.other)
        }
        check(u.prefix(untilOutputFrom: n), is: P.PrefixUntilOutput<U, N>.self) {
            .init(upstream: $0.upstream, other: $0.other)
        }
    }

    @Test func batching() {
        check(u.collect(2), is: P.CollectByCount<U>.self) { .init(upstream: $0.upstream, count: $0.count) }
        check(u.collect(.byTime(c, 1)), is: P.CollectByTime<U, C>.self) {
            .init(upstream: $0.upstream, strategy: $0.strategy, options: $0.options)
        }
        check(u.collect(P.TimeGroupingStrategy.byTimeOrCount(c, 1, 2), options: nil), is: P.CollectByTime<U, C>.self)
        check(u.buffer(size: 1, prefetch: .keepFull, whenFull: P.BufferingStrategy.dropNewest), is: P.Buffer<U>.self) {
            .init(upstream: $0.upstream, size: $0.size, prefetch: $0.prefetch, whenFull: $0.whenFull)
        }
    }

    @Test func handlingFailure() {
        check(u.replaceError(with: 1), is: P.ReplaceError<U>.self) { .init(upstream: $0.upstream, output: $0.output) }
        check(u.catch { _ in n }, is: P.Catch<U, N>.self) { .init(upstream: $0.upstream, handler: $0.handler) }
        check(u.tryCatch { _ in n }, is: P.TryCatch<U, N>.self) { .init(upstream: $0.upstream, handler: $0.handler) }
        check(u.retry(1), is: P.Retry<U>.self) { .init(upstream: $0.upstream, retries: $0.retries) }
        check(u.assertNoFailure(), is: P.AssertNoFailure<U>.self) {
            .init(upstream: $0.upstream, prefix: $0.prefix, file: $0.file, line: $0.line)
        }
    }

    @Test func flattening() {
        typealias Widened = P.SetFailureType<N, Fault>
        check(u.flatMap { _ in v }, is: P.FlatMap<V, U>.self) {
            .init(upstream: $0.upstream, maxPublishers: $0.maxPublishers, transform: $0.transform)
        }
        check(n.flatMap { _ in v }, is: P.FlatMap<V, P.SetFailureType<N, Fault>>.self)
        check(u.flatMap { _ in n }, is: P.FlatMap<P.SetFailureType<N, Fault>, U>.self)
        check(n.flatMap { _ in n }, is: P.FlatMap<N, N>.self)
        check(Empty<U, Fault>().switchToLatest(), is: P.SwitchToLatest<U, Empty<U, Fault>>.self) {
            .init(upstream: $0.upstream)
        }
        check(
            Empty<U, Never>().switchToLatest(), is: P.SwitchToLatest<U, P.SetFailureType<Empty<U, Never>, Fault>>.self)
        check(Empty<N, Fault>().switchToLatest(), is: P.SwitchToLatest<Widened, P.Map<Empty<N, Fault>, Widened>>.self)
        check(Empty<N, Never>().switchToLatest(), is: P.SwitchToLatest<N, Empty<N, Never>>.self)
    }

    @Test func timing() {
        check(u.subscribe(on: c), is: P.SubscribeOn<U, C>.self) {
            .init(upstream: $0.upstream, scheduler: $0.scheduler, options: $0.options)
        }
        check(u.receive(on: c), is: P.ReceiveOn<U, C>.self) {
            .init(upstream: $0.upstream, scheduler: $0.scheduler, options: $0.options)
        }
        check(u.delay(for: 1, scheduler: c), is: P.Delay<U, C>.self) {
            .init(
                upstream: $0.upstream, interval: $0.interval, tolerance: $0.tolerance, scheduler: $0.scheduler,
                options: $0.options)
        }
        check(u.delay(for: 1, tolerance: 1, scheduler: c, options: nil), is: P.Delay<U, C>.self) {
            .init(upstream: $0.upstream, interval: $0.interval, tolerance: $0.tolerance, scheduler: $0.scheduler)
        }
        check(u.debounce(for: 1, scheduler: c), is: P.Debounce<U, C>.self) {
            .init(upstream: $0.upstream, dueTime: $0.dueTime, scheduler: $0.scheduler, options: $0.options)
        }
        check(u.throttle(for: 1, scheduler: c, latest: true), is: P.Throttle<U, C>.self) {
            .init(upstream: $0.upstream, interval: $0.interval, scheduler: $0.scheduler, latest: $0.latest)
        }
        check(u.timeout(1, scheduler: c), is: P.Timeout<U, C>.self) {
            .init(
                upstream: $0.upstream, interval: $0.interval, scheduler: $0.scheduler, options: $0.options,
                customError: $0.customError)
        }
        check(u.measureInterval(using: c, options: nil), is: P.MeasureInterval<U, C>.self) {
            .init(upstream: $0.upstream, scheduler: $0.scheduler)
        }
    }

    @Test func sharing() {
        check(u.share(), is: P.Share<U>.self) { .init(upstream: $0.upstream) }
        check(u.multicast(Hub.init), is: P.Multicast<U, Hub>.self) {
            .init(upstream: $0.upstream, createSubject: $0.createSubject)
        }
        check(u.multicast(subject: Hub()), is: P.Multicast<U, Hub>.self)
        check(n.makeConnectable(), is: P.MakeConnectable<N>.self)
        check(P.MakeConnectable(upstream: n).autoconnect(), is: P.Autoconnect<P.MakeConnectable<N>>.self) {
            .init(upstream: $0.upstream)
        }
    }

    @Test func debugging() {
        check(u.handleEvents(), is: P.HandleEvents<U>.self) {
            .init(
                upstream: $0.upstream, receiveSubscription: $0.receiveSubscription, receiveOutput: $0.receiveOutput,
                receiveCompletion: $0.receiveCompletion, receiveCancel: $0.receiveCancel,
                receiveRequest: $0.receiveRequest)
        }
        check(u.handleEvents(), is: P.HandleEvents<U>.self) {
            .init(upstream: $0.upstream, receiveRequest: $0.receiveRequest)
        }
        check(u.breakpoint(), is: P.Breakpoint<U>.self) {
            .init(
                upstream: $0.upstream, receiveSubscription: $0.receiveSubscription, receiveOutput: $0.receiveOutput,
                receiveCompletion: $0.receiveCompletion)
        }
        check(u.breakpointOnError(), is: P.Breakpoint<U>.self) { .init(upstream: $0.upstream) }
        check(u.print(), is: P.Print<U>.self) { .init(upstream: $0.upstream, prefix: $0.prefix, to: $0.stream) }
        check(u.print("", to: nil), is: P.Print<U>.self) { .init(upstream: $0.upstream, prefix: $0.prefix) }
    }

    @Test func concatenating() {
        check(u.append(v), is: P.Concatenate<U, V>.self) { .init(prefix: $0.prefix, suffix: $0.suffix) }
        check(u.append(1, 2), is: P.Concatenate<U, P.Sequence<[Int], Fault>>.self)
        check(u.append(1..<2), is: P.Concatenate<U, P.Sequence<Range<Int>, Fault>>.self)
        check(u.prepend(v), is: P.Concatenate<V, U>.self)
        check(u.prepend(1, 2), is: P.Concatenate<P.Sequence<[Int], Fault>, U>.self)
        check(u.prepend(1..<2), is: P.Concatenate<P.Sequence<Range<Int>, Fault>, U>.self)
    }

    @Test func zip() {
        check(u.zip(v), is: P.Zip<U, V>.self) { .init($0.a, $0.b) }
        check(u.zip(v) { _, _ in 0 }, is: P.Map<P.Zip<U, V>, Int>.self)
        check(u.zip(v, v), is: P.Zip3<U, V, V>.self) { .init($0.a, $0.b, $0.c) }
        check(u.zip(v, v) { _, _, _ in 0 }, is: P.Map<P.Zip3<U, V, V>, Int>.self)
        check(u.zip(v, v, v), is: P.Zip4<U, V, V, V>.self) { .init($0.a, $0.b, $0.c, $0.d) }
        check(u.zip(v, v, v) { _, _, _, _ in 0 }, is: P.Map<P.Zip4<U, V, V, V>, Int>.self)
    }

    @Test func combineLatest() {
        check(u.combineLatest(v), is: P.CombineLatest<U, V>.self) { .init($0.a, $0.b) }
        check(u.combineLatest(v) { _, _ in 0 }, is: P.Map<P.CombineLatest<U, V>, Int>.self)
        check(u.combineLatest(v, v), is: P.CombineLatest3<U, V, V>.self) { .init($0.a, $0.b, $0.c) }
        check(u.combineLatest(v, v) { _, _, _ in 0 }, is: P.Map<P.CombineLatest3<U, V, V>, Int>.self)
        check(u.combineLatest(v, v, v), is: P.CombineLatest4<U, V, V, V>.self) { .init($0.a, $0.b, $0.c, $0.d) }
        check(u.combineLatest(v, v, v) { _, _, _, _ in 0 }, is: P.Map<P.CombineLatest4<U, V, V, V>, Int>.self)
    }

    @Test func merging() {
        check(u.merge(with: v), is: P.Merge<U, V>.self) { .init($0.a, $0.b) }
        check(u.merge(with: v, v), is: P.Merge3<U, V, V>.self) { .init($0.a, $0.b, $0.c) }
        check(u.merge(with: v, v, v), is: P.Merge4<U, V, V, V>.self) { .init($0.a, $0.b, $0.c, $0.d) }
        check(u.merge(with: v, v, v, v), is: P.Merge5<U, V, V, V, V>.self) { .init($0.a, $0.b, $0.c, $0.d, $0.e) }
        check(u.merge(with: v, v, v, v, v), is: P.Merge6<U, V, V, V, V, V>.self) {
            .init($0.a, $0.b, $0.c, $0.d, $0.e, $0.f)
        }
        check(u.merge(with: v, v, v, v, v, v), is: P.Merge7<U, V, V, V, V, V, V>.self) {
            .init($0.a, $0.b, $0.c, $0.d, $0.e, $0.f, $0.g)
        }
        check(u.merge(with: v, v, v, v, v, v, v), is: P.Merge8<U, V, V, V, V, V, V, V>.self) {
            .init($0.a, $0.b, $0.c, $0.d, $0.e, $0.f, $0.g, $0.h)
        }
        check(u.merge(with: u), is: P.MergeMany<U>.self) { .init($0.publishers) }
        check(P.MergeMany(u, u).merge(with: u), is: P.MergeMany<U>.self)
    }

    @Test func mergesFlatten() {
        let m2 = P.Merge(u, v)
        let m3 = P.Merge3(u, v, v)
        let m4 = P.Merge4(u, v, v, v)
        let m5 = P.Merge5(u, v, v, v, v)
        let m6 = P.Merge6(u, v, v, v, v, v)
        let m7 = P.Merge7(u, v, v, v, v, v, v)
        check(m2.merge(with: v), is: P.Merge3<U, V, V>.self)
        check(m2.merge(with: v, v), is: P.Merge4<U, V, V, V>.self)
        check(m2.merge(with: v, v, v), is: P.Merge5<U, V, V, V, V>.self)
        check(m2.merge(with: v, v, v, v), is: P.Merge6<U, V, V, V, V, V>.self)
        check(m2.merge(with: v, v, v, v, v), is: P.Merge7<U, V, V, V, V, V, V>.self)
        check(m2.merge(with: v, v, v, v, v, v), is: P.Merge8<U, V, V, V, V, V, V, V>.self)
        check(m3.merge(with: v), is: P.Merge4<U, V, V, V>.self)
        check(m3.merge(with: v, v), is: P.Merge5<U, V, V, V, V>.self)
        check(m3.merge(with: v, v, v), is: P.Merge6<U, V, V, V, V, V>.self)
        check(m3.merge(with: v, v, v, v), is: P.Merge7<U, V, V, V, V, V, V>.self)
        check(m3.merge(with: v, v, v, v, v), is: P.Merge8<U, V, V, V, V, V, V, V>.self)
        check(m4.merge(with: v), is: P.Merge5<U, V, V, V, V>.self)
        check(m4.merge(with: v, v), is: P.Merge6<U, V, V, V, V, V>.self)
        check(m4.merge(with: v, v, v), is: P.Merge7<U, V, V, V, V, V, V>.self)
        check(m4.merge(with: v, v, v, v), is: P.Merge8<U, V, V, V, V, V, V, V>.self)
        check(m5.merge(with: v), is: P.Merge6<U, V, V, V, V, V>.self)
        check(m5.merge(with: v, v), is: P.Merge7<U, V, V, V, V, V, V>.self)
        check(m5.merge(with: v, v, v), is: P.Merge8<U, V, V, V, V, V, V, V>.self)
        check(m6.merge(with: v), is: P.Merge7<U, V, V, V, V, V, V>.self)
        check(m6.merge(with: v, v), is: P.Merge8<U, V, V, V, V, V, V, V>.self)
        check(m7.merge(with: v), is: P.Merge8<U, V, V, V, V, V, V, V>.self)
    }

    @Test func neighboursFuse() {
        check(u.map(text).map { $0.count }, is: P.Map<U, Int>.self)
        check(u.map(text).tryMap { $0.count }, is: P.TryMap<U, Int>.self)
        check(u.tryMap(text).map { $0.count }, is: P.TryMap<U, Int>.self)
        check(u.tryMap(text).tryMap { $0.count }, is: P.TryMap<U, Int>.self)
        check(u.filter(test).filter(test), is: P.Filter<U>.self)
        check(u.filter(test).tryFilter(test), is: P.TryFilter<U>.self)
        check(u.tryFilter(test).filter(test), is: P.TryFilter<U>.self)
        check(u.tryFilter(test).tryFilter(test), is: P.TryFilter<U>.self)
        check(u.compactMap(text).compactMap { $0.first }, is: P.CompactMap<U, Character>.self)
        check(u.compactMap(text).map { $0.count }, is: P.CompactMap<U, Int>.self)
        check(u.tryCompactMap(text).compactMap { $0.first }, is: P.TryCompactMap<U, Character>.self)
        check(n.setFailureType(to: Fault.self).setFailureType(to: Never.self), is: P.SetFailureType<N, Never>.self)
    }

    @Test func publishersOfEquatablePartsAreEquatable() {
        let _: [any Equatable.Type] = [
            P.SetFailureType<Just<Int>, Fault>.self, P.ReplaceEmpty<V>.self, P.ReplaceError<V>.self, P.Collect<V>.self,
            P.CollectByCount<V>.self, P.IgnoreOutput<V>.self, P.Count<V>.self, P.Contains<V>.self, P.First<V>.self,
            P.Last<V>.self, P.Output<V>.self, P.Drop<V>.self, P.Retry<V>.self, P.MergeMany<V>.self, P.Share<U>.self,
            P.DropUntilOutput<V, V>.self, P.Concatenate<V, V>.self, P.Sequence<[Int], Never>.self, P.Zip<V, V>.self,
            P.Zip3<V, V, V>.self, P.Zip4<V, V, V, V>.self, P.CombineLatest<V, V>.self, P.CombineLatest3<V, V, V>.self,
            P.CombineLatest4<V, V, V, V>.self, P.Merge<V, V>.self, P.Merge3<V, V, V>.self, P.Merge4<V, V, V, V>.self,
            P.Merge5<V, V, V, V, V>.self, P.Merge6<V, V, V, V, V, V>.self, P.Merge7<V, V, V, V, V, V, V>.self,
            P.Merge8<V, V, V, V, V, V, V, V>.self, P.PrefetchStrategy.self,
        ]
        #expect(v.dropFirst(1) == v.dropFirst(1))
        #expect(v.dropFirst(1) != v.dropFirst(2))
        #expect(v.zip(v) != v.zip(V(completeImmediately: false)))
    }
}
