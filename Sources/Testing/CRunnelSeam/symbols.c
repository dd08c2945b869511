// The names of functions, from the symbol tables of the program and its libraries. `dladdr` knows only exported ones.

#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "seam.h"

#pragma clang attribute push(__attribute__((disable_sanitizer_instrumentation)), apply_to = function)

enum { page_size = 1024 };

/// A loaded file's code, with a list for each page of the functions that begin in it.
typedef struct image {
    uintptr_t bias, start, end;
    const char *path, *names;
    const ElfW(Sym) *symbols;
    uint32_t *first_in_page, *next_in_page;
    struct image *next;
} image;

static int find_segment(struct dl_phdr_info *file, size_t size, void *result) {
    image *found = result;
    for (const ElfW(Phdr) *segment = file->dlpi_phdr; segment < file->dlpi_phdr + file->dlpi_phnum; segment++) {
        uintptr_t start = file->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD || found->start - start >= segment->p_memsz) continue;
        *found = (image){file->dlpi_addr, start, start + segment->p_memsz, file->dlpi_name};
        return true;
    }
    return false;
}

/// A file that is stripped, or that cannot be read, is left with no symbols.
static void read_symbols(image *image) {
    int file = open(*image->path ? image->path : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    const char *bytes = mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED) return;

    const ElfW(Ehdr) *header = (const void *)bytes;
    const ElfW(Shdr) *sections = (const void *)(bytes + header->e_shoff), *table = sections;
    while (table < sections + header->e_shnum && table->sh_type != SHT_SYMTAB) table++;
    if (table == sections + header->e_shnum) return;

    uint32_t count = table->sh_size / sizeof(ElfW(Sym));
    image->symbols = (const void *)(bytes + table->sh_offset);
    image->names = bytes + sections[table->sh_link].sh_offset;
    image->first_in_page = calloc((image->end - image->start) / page_size + 1, sizeof(uint32_t));
    image->next_in_page = calloc(count, sizeof(uint32_t));
    for (uint32_t index = 1; index < count; index++) {
        uintptr_t offset = image->bias + image->symbols[index].st_value - image->start;
        if (ELF64_ST_TYPE(image->symbols[index].st_info) != STT_FUNC || offset >= image->end - image->start) continue;
        image->next_in_page[index] = image->first_in_page[offset / page_size];
        image->first_in_page[offset / page_size] = index;
    }
}

static image *image_holding(uintptr_t address) {
    static image *known;
    for (image *each = known; each; each = each->next) {
        if (each->start <= address && address < each->end) return each;
    }
    image found = {.start = address};
    if (!dl_iterate_phdr(find_segment, &found)) return NULL;
    read_symbols(&found);
    found.next = known;
    *(known = malloc(sizeof found)) = found;
    return known;
}

/// The last function to begin at or before `address`. So a function with no symbol gets the name of the one before it.
static const char *name_at(uintptr_t address, const image *image) {
    const ElfW(Sym) *last = NULL;
    for (intptr_t page = (address - image->start) / page_size; image->symbols && !last && page >= 0; page--) {
        for (uint32_t index = image->first_in_page[page]; index; index = image->next_in_page[index]) {
            const ElfW(Sym) *symbol = &image->symbols[index];
            if (image->bias + symbol->st_value <= address && (!last || symbol->st_value > last->st_value)) last = symbol;
        }
    }
    return last ? image->names + last->st_name : NULL;
}

seam_symbol seam_symbol_at(uintptr_t address) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const image *image = image_holding(address);
    pthread_mutex_unlock(&lock);
    return image ? (seam_symbol){image->path, name_at(address, image)} : (seam_symbol){};
}

#pragma clang attribute pop
