#pragma once

#include "commands/inputs/inputs.h"
