/* Gathers the slots of the kernels' shared variables. See shared_memory.cpp. */
SECTIONS {
    .shared_slots (NOLOAD) : ALIGN(0x20000) {
        cuimg_shared_slots_begin = .;
        *simulated_kernels*(COMMON)
        . = ALIGN(0x20000);
        cuimg_shared_slots_end = .;
        . += 0x20000;
        cuimg_dynamic_shared_memory = .;
        _ZN5cuimg7kernels14dynamic_memoryE = .;  /* The kernels' name for it. */
        . += 0x20000;
    }
} INSERT AFTER .bss;
