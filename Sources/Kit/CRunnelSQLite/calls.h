// The part of SQLite's C interface that RunnelQuery uses.
#pragma once

#define SQLITE_OK 0
#define SQLITE_ERROR 1
#define SQLITE_BUSY 5
#define SQLITE_CORRUPT 11
#define SQLITE_NOTADB 26
#define SQLITE_ROW 100
#define SQLITE_DONE 101

#define SQLITE_INTEGER 1
#define SQLITE_FLOAT 2
#define SQLITE_TEXT 3
#define SQLITE_BLOB 4

#define SQLITE_OPEN_READWRITE 0x00000002
#define SQLITE_OPEN_NOMUTEX 0x00008000

#define SQLITE_FCNTL_PERSIST_WAL 10

typedef struct sqlite3 sqlite3;
typedef struct sqlite3_stmt sqlite3_stmt;
typedef long long sqlite3_int64;
typedef void (*sqlite3_destructor_type)(void *);

int sqlite3_open_v2(const char *path, sqlite3 **connection, int flags, const char *vfs);
int sqlite3_close(sqlite3 *);
int sqlite3_busy_timeout(sqlite3 *, int milliseconds);
int sqlite3_file_control(sqlite3 *, const char *database, int operation, void *argument);
int sqlite3_exec(sqlite3 *, const char *sql, int (*each)(void *, int, char **, char **), void *context, char **error);
const char *sqlite3_errstr(int code);

int sqlite3_prepare_v2(sqlite3 *, const char *sql, int length, sqlite3_stmt **statement, const char **rest);
int sqlite3_step(sqlite3_stmt *);
int sqlite3_reset(sqlite3_stmt *);
int sqlite3_finalize(sqlite3_stmt *);

int sqlite3_bind_null(sqlite3_stmt *, int index);
int sqlite3_bind_int64(sqlite3_stmt *, int index, sqlite3_int64 value);
int sqlite3_bind_double(sqlite3_stmt *, int index, double value);
int sqlite3_bind_text(sqlite3_stmt *, int index, const char *text, int length, void (*release)(void *));
int sqlite3_bind_blob(sqlite3_stmt *, int index, const void *bytes, int length, void (*release)(void *));
int sqlite3_bind_zeroblob(sqlite3_stmt *, int index, int length);

int sqlite3_column_count(sqlite3_stmt *);
int sqlite3_column_type(sqlite3_stmt *, int column);
sqlite3_int64 sqlite3_column_int64(sqlite3_stmt *, int column);
double sqlite3_column_double(sqlite3_stmt *, int column);
const void *sqlite3_column_blob(sqlite3_stmt *, int column);
int sqlite3_column_bytes(sqlite3_stmt *, int column);
