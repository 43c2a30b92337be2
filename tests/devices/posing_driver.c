// A Vulkan driver that passes Mesa's software driver off as a graphics card, and notes in the file
// "card.log" what is asked of it. Its limits are the tightest that WebGPU allows. These variables
// say what kind of card it is:
//   CARD_MEGABYTES  its memory, past which it refuses allocations
//   CARD_SHARED     if set, it is an integrated GPU, whose uploads come out of the same memory
//   CARD_FAULT      "age", "start", "surface" or "swapchain": what it fails at
//   CARD_NO_OPAQUE  if set, it leaves the alpha of windows to the window system
//   CARD_DISPATCHES if set, it notes the size of each dispatch of a compute shader
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum {
    VIDEO_MEMORY, // each is the number of a heap, and of its one memory type
    SYSTEM_MEMORY,
    MOST_ALLOCATIONS = 4096,
};

#define EACH_WRAPPED(APPLY)                                                                        \
    APPLY(GetDeviceProcAddr)                                                                       \
    APPLY(GetPhysicalDeviceProperties)                                                             \
    APPLY(GetPhysicalDeviceProperties2)                                                            \
    APPLY(GetPhysicalDeviceMemoryProperties)                                                       \
    APPLY(GetPhysicalDeviceMemoryProperties2)                                                      \
    APPLY(GetPhysicalDeviceSurfaceSupportKHR)                                                      \
    APPLY(GetPhysicalDeviceSurfaceCapabilitiesKHR)                                                 \
    APPLY(GetImageMemoryRequirements)                                                              \
    APPLY(GetBufferMemoryRequirements)                                                             \
    APPLY(CmdDispatch)                                                                             \
    APPLY(CreateDevice) APPLY(CreateSwapchainKHR) APPLY(AllocateMemory) APPLY(FreeMemory)

#define DECLARE(name) static PFN_vk##name real_##name;
EACH_WRAPPED(DECLARE)

static struct {
    VkDeviceMemory memory;
    VkDeviceSize size;
} allocations[MOST_ALLOCATIONS];
static VkDeviceSize used;

static bool is_discrete(void) {
    return !getenv("CARD_SHARED");
}

static VkDeviceSize capacity(void) {
    return (VkDeviceSize)atoi(getenv("CARD_MEGABYTES")) << 20;
}

static bool fails_at(const char *step) {
    return getenv("CARD_FAULT") && strcmp(getenv("CARD_FAULT"), step) == 0;
}

static void note(const char *event) {
    FILE *log = fopen("card.log", "a");
    fprintf(log, "%s\n", event);
    fclose(log);
}

static void pose(VkPhysicalDeviceProperties *properties) {
    properties->deviceType = is_discrete() ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU
                                           : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    properties->deviceID = 0xCA4D;
    strcpy(properties->deviceName, "Posing Card");
    VkPhysicalDeviceLimits *limits = &properties->limits;
    limits->minUniformBufferOffsetAlignment = limits->minStorageBufferOffsetAlignment = 256;
    limits->maxUniformBufferRange = 16 << 10;
    limits->maxStorageBufferRange = 128 << 20;
    limits->maxPerStageDescriptorSampledImages = limits->maxPerStageDescriptorSamplers = 16;
    limits->maxPerStageDescriptorStorageBuffers = 8;
    limits->maxPerStageDescriptorUniformBuffers = 12;
    limits->maxBoundDescriptorSets = 4;
    limits->maxVertexInputAttributes = 16;
    limits->maxVertexOutputComponents = limits->maxFragmentInputComponents = 4 * (16 + 1);
}

static void GetPhysicalDeviceProperties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties *found) {
    real_GetPhysicalDeviceProperties(gpu, found);
    pose(found);
}

static void GetPhysicalDeviceProperties2(VkPhysicalDevice gpu, VkPhysicalDeviceProperties2 *found) {
    real_GetPhysicalDeviceProperties2(gpu, found);
    pose(&found->properties);
    for (VkBaseOutStructure *more = found->pNext; more && fails_at("age"); more = more->pNext) {
        if (more->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES) {
            strcpy(((VkPhysicalDeviceDriverProperties *)more)->driverInfo, "Mesa 20.3.5");
        }
    }
}

static void pose_memory(VkPhysicalDeviceMemoryProperties *memory) {
    if (is_discrete()) {
        VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
        VkMemoryPropertyFlags rest = memory->memoryTypes[0].propertyFlags & ~local;
        memory->memoryTypeCount = memory->memoryHeapCount = 2;
        memory->memoryTypes[VIDEO_MEMORY] = (VkMemoryType){local, VIDEO_MEMORY};
        memory->memoryTypes[SYSTEM_MEMORY] = (VkMemoryType){rest, SYSTEM_MEMORY};
        memory->memoryHeaps[SYSTEM_MEMORY] = (VkMemoryHeap){memory->memoryHeaps[0].size, 0};
    }
    memory->memoryHeaps[VIDEO_MEMORY].size = capacity();
}

static void GetPhysicalDeviceMemoryProperties(VkPhysicalDevice gpu,
                                              VkPhysicalDeviceMemoryProperties *found) {
    real_GetPhysicalDeviceMemoryProperties(gpu, found);
    pose_memory(found);
}

static void GetPhysicalDeviceMemoryProperties2(VkPhysicalDevice gpu,
                                               VkPhysicalDeviceMemoryProperties2 *found) {
    real_GetPhysicalDeviceMemoryProperties2(gpu, found);
    pose_memory(&found->memoryProperties);
}

static void GetImageMemoryRequirements(VkDevice device, VkImage image,
                                       VkMemoryRequirements *found) {
    real_GetImageMemoryRequirements(device, image, found);
    found->memoryTypeBits = 1 << VIDEO_MEMORY;
}

static void GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                        VkMemoryRequirements *found) {
    real_GetBufferMemoryRequirements(device, buffer, found);
    found->memoryTypeBits = 1 << VIDEO_MEMORY | is_discrete() << SYSTEM_MEMORY;
}

static int slot_of(VkDeviceMemory memory) {
    int slot = 0;
    while (slot < MOST_ALLOCATIONS - 1 && allocations[slot].memory != memory) {
        slot++;
    }
    return slot;
}

static VkResult AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *wanted,
                               const VkAllocationCallbacks *allocator, VkDeviceMemory *memory) {
    VkDeviceSize size = wanted->memoryTypeIndex == VIDEO_MEMORY ? wanted->allocationSize : 0;
    if (used + size > capacity()) {
        note("refusal");
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    VkMemoryAllocateInfo real = *wanted;
    real.memoryTypeIndex = 0;
    VkResult result = real_AllocateMemory(device, &real, allocator, memory);
    if (result == VK_SUCCESS) {
        int slot = slot_of(VK_NULL_HANDLE);
        allocations[slot].memory = *memory;
        used += allocations[slot].size = size;
    }
    return result;
}

static void FreeMemory(VkDevice device, VkDeviceMemory memory,
                       const VkAllocationCallbacks *allocator) {
    int slot = slot_of(memory);
    used -= allocations[slot].size;
    memset(&allocations[slot], 0, sizeof allocations[slot]);
    real_FreeMemory(device, memory, allocator);
}

static void CmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    if (getenv("CARD_DISPATCHES")) {
        char event[64];
        snprintf(event, sizeof event, "dispatch %u %u", x, y);
        note(event);
    }
    real_CmdDispatch(commands, x, y, z);
}

static VkResult CreateDevice(VkPhysicalDevice gpu, const VkDeviceCreateInfo *wanted,
                             const VkAllocationCallbacks *allocator, VkDevice *device) {
    return fails_at("start") ? VK_ERROR_INITIALIZATION_FAILED
                             : real_CreateDevice(gpu, wanted, allocator, device);
}

static VkResult GetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice gpu, uint32_t queue_family,
                                                   VkSurfaceKHR surface, VkBool32 *supported) {
    VkResult result =
        real_GetPhysicalDeviceSurfaceSupportKHR(gpu, queue_family, surface, supported);
    *supported &= !fails_at("surface");
    return result;
}

static VkResult GetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice gpu, VkSurfaceKHR surface,
                                                        VkSurfaceCapabilitiesKHR *found) {
    VkResult result = real_GetPhysicalDeviceSurfaceCapabilitiesKHR(gpu, surface, found);
    if (getenv("CARD_NO_OPAQUE")) {
        found->supportedCompositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR;
    }
    return result;
}

static VkResult CreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *wanted,
                                   const VkAllocationCallbacks *allocator, VkSwapchainKHR *made) {
    note(wanted->presentMode == VK_PRESENT_MODE_FIFO_KHR ? "waiting swapchain" : "swapchain");
    return fails_at("swapchain") ? VK_ERROR_INITIALIZATION_FAILED
                                 : real_CreateSwapchainKHR(device, wanted, allocator, made);
}

static PFN_vkVoidFunction wrap(const char *wanted, PFN_vkVoidFunction real);

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *wanted) {
    return wrap(wanted, real_GetDeviceProcAddr(device, wanted));
}

static PFN_vkVoidFunction wrap(const char *wanted, PFN_vkVoidFunction real) {
#define REPLACE(name)                                                                              \
    if (real && (strcmp(wanted, "vk" #name) == 0 || strcmp(wanted, "vk" #name "KHR") == 0)) {      \
        real_##name = (PFN_vk##name)real;                                                          \
        return (PFN_vkVoidFunction)name;                                                           \
    }
    EACH_WRAPPED(REPLACE)
    return real;
}

static void *real_entry(const char *name) {
    return dlsym(dlopen(REAL_DRIVER, RTLD_NOW), name);
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *wanted) {
    PFN_vkGetInstanceProcAddr find = real_entry(__func__);
    return wrap(wanted, find(instance, wanted));
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    VkResult (*negotiate)(uint32_t *) = real_entry(__func__);
    return negotiate(version);
}
