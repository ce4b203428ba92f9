/* This has moved. */
#include "formats/binary.h"
