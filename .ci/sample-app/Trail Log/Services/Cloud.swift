import CloudKit

struct Cloud {
    func save(_ trails: [Trail]) async -> Bool {
        let records = trails.map { CKRecord(recordType: "Trail", recordID: CKRecord.ID(recordName: $0.name)) }
        let database = CKContainer.default().privateCloudDatabase
        return (try? await database.modifyRecords(saving: records, deleting: [])) != nil
    }
}
