package referee

import (
	"errors"
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startGroup starts cmd in a job object, which ends with all its processes
// when its handle closes. The program starts suspended, so that it has no
// children before it joins, and with a hidden console in place of ours.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() { _ = windows.CloseHandle(job) }
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	if err := enlist(job, cmd); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		kill()
		return nil, err
	}
	return kill, nil
}

func enlist(job windows.Handle, cmd *exec.Cmd) error {
	// The call takes its pointer as an integer, which is safe only for pinned memory.
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	var pinner runtime.Pinner
	pinner.Pin(limits)
	defer pinner.Unpin()
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err != nil {
		return err
	}
	var assignErr error
	err = cmd.Process.WithHandle(func(process uintptr) {
		assignErr = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err = errors.Join(err, assignErr); err != nil {
		return err
	}
	return resume(uint32(cmd.Process.Pid))
}

// resume wakes the only thread of a process that started suspended.
func resume(pid uint32) error {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(snapshot) }()
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	err = windows.Thread32First(snapshot, &entry)
	for err == nil && entry.OwnerProcessID != pid {
		err = windows.Thread32Next(snapshot, &entry)
	}
	if err != nil {
		return err
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
	if err != nil {
		return err
	}
	_, err = windows.ResumeThread(thread)
	return errors.Join(err, windows.CloseHandle(thread))
}
