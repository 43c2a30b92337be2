"""Asks the graphics API for the size of the GPU's memory, which wgpu does not tell."""

from functools import cache
from typing import Any, NamedTuple

from cffi import FFI

from blitzrt.gpu.drivers import Driver
from blitzrt.platform import system


class Capacity(NamedTuple):
    total: int = 0
    budget: int = 0
    """What this program may use."""


# Only the fields that matter here; `rest` is room for those that follow.
DECLARATIONS = """
typedef struct { int type; void *next; char *name; uint32_t version; char *engine;
                 uint32_t engine_version, api_version; } Application;
typedef struct { int type; void *next; uint32_t flags; Application *application;
                 uint64_t rest[4]; } InstanceOptions;
typedef struct { uint32_t api_version, driver_version, vendor, device; int kind;
                 uint64_t rest[128]; } Properties;
typedef struct { uint64_t size; uint32_t flags; } Heap;
typedef struct { int type; void *next; uint32_t type_count; uint32_t types[32][2];
                 uint32_t heap_count; Heap heaps[16]; } Memory;
typedef struct { int type; void *next; uint64_t budgets[16], usages[16]; } Budget;

int vkCreateInstance(InstanceOptions *, void *, void **);
void vkDestroyInstance(void *, void *);
int vkEnumeratePhysicalDevices(void *, uint32_t *, void **);
void vkGetPhysicalDeviceProperties(void *, Properties *);
void vkGetPhysicalDeviceMemoryProperties2(void *, Memory *);
"""
VULKAN_1_1 = 1 << 22 | 1 << 12
INSTANCE_OPTIONS, MEMORY, BUDGET = 1, 1000059006, 1000237000
DEVICE_LOCAL = 1
MOST_DEVICES = 16
# OpenGL has no common way to tell, and old programs refuse to start on 0.
ASSUMED = Capacity(1 << 30, 1 << 30)


def largest_heap(ffi: FFI, vulkan: Any, instance: Any, driver: Driver) -> Capacity:
    count, devices = ffi.new("uint32_t *", MOST_DEVICES), ffi.new("void *[]", MOST_DEVICES)
    if vulkan.vkEnumeratePhysicalDevices(instance, count, devices) < 0 or count[0] == 0:
        return Capacity()

    def is_another(device: Any) -> bool:
        properties: Any = ffi.new("Properties *")
        vulkan.vkGetPhysicalDeviceProperties(device, properties)
        info = driver.adapter.info
        return (properties.vendor, properties.device) != (info["vendor_id"], info["device_id"])

    # A driver that keeps no budget leaves these at 0.
    budget: Any = ffi.new("Budget *", {"type": BUDGET})
    memory: Any = ffi.new("Memory *", {"type": MEMORY, "next": budget})
    vulkan.vkGetPhysicalDeviceMemoryProperties2(min(devices[0 : count[0]], key=is_another), memory)
    return max(
        Capacity(heap.size, min(heap.size, budget.budgets[index] or heap.size))
        for index, heap in enumerate(memory.heaps[0 : memory.heap_count])
        if heap.flags & DEVICE_LOCAL
    )


@cache
def gpu_capacity(driver: Driver | None) -> Capacity:
    """The budget is the driver's when first asked. All zeros on a computer without one."""
    if not driver:
        return Capacity()
    if driver.api != "Vulkan":
        info = driver.adapter.info
        return Capacity(*system.direct3d_memory(info["vendor_id"], info["device_id"]) or ASSUMED)
    ffi = FFI()
    ffi.cdef(DECLARATIONS)
    try:
        vulkan: Any = ffi.dlopen(system.VULKAN_LIBRARY)
    except OSError:
        return Capacity()
    application = ffi.new("Application *", {"api_version": VULKAN_1_1})
    options = ffi.new("InstanceOptions *", {"type": INSTANCE_OPTIONS, "application": application})
    instance = ffi.new("void **")
    with system.silenced_stderr():
        if vulkan.vkCreateInstance(options, ffi.NULL, instance) < 0:
            return Capacity()
        try:
            return largest_heap(ffi, vulkan, instance[0], driver)
        finally:
            vulkan.vkDestroyInstance(instance[0], ffi.NULL)
