/* This has moved to the folder above. */
#include "formats/binary.h"
