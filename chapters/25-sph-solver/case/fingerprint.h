// A hash of all that decides the flow, by which a checkpoint knows its case.
#pragma once
#include "case.h"
#include "keys.h"

uint64_t fingerprint_of(const struct ini *ini,
                        const struct simulation *simulation);
